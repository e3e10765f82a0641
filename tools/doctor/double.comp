#version 450

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) readonly buffer Given {
    float given[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Doubled {
    float doubled[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < given.length()) {
        doubled[i] = 2 * given[i];
    }
}
