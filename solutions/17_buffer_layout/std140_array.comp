#version 450

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float after[];
};
layout(set = 0, binding = 2, std140) uniform Weights {
    float weights[4];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    uint count = before.length();
    if (i < count) {
        float sum = 0.0;
        for (uint k = 0; k < 4; ++k) {
            sum += weights[k] * before[(i + k) % count];
        }
        after[i] = sum;
    }
}
