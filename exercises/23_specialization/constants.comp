#version 450

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const float scale = 1.0;
layout(constant_id = 7) const bool drops_sign = false;

layout(set = 0, binding = 0, std430) buffer Values {
    float values[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < values.length()) {
        values[i] = scale * (drops_sign ? abs(values[i]) : values[i]);
    }
}
