#version 450

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) buffer A {
    float a[];
};
layout(set = 0, binding = 1, std430) readonly buffer B {
    float b[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < a.length()) {
        a[i] += b[i];
    }
}
