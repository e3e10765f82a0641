#version 450

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float after[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    uint count = before.length();
    if (i < count) {
        after[i] = before[i] + before[(i + 1) % count];
    }
}
