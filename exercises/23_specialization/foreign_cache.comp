#version 450

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) buffer Values {
    float values[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < values.length()) {
        values[i] = 2.0 * values[i];
    }
}
