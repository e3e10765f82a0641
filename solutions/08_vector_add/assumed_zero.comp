#version 450

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float values[];
};

layout(set = 0, binding = 1, std430) buffer Sums {
    float sums[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    uint count = values.length();
    if (i < count) {
        for (uint k = 0; k < 3; ++k) {
            sums[i] += values[(i + k) % count];
        }
    }
}
