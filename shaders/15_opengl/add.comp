#version 430

layout(local_size_x = 64) in;

layout(binding = 0, std430) readonly buffer B {
    float b[];
};
layout(binding = 1, std430) buffer A {
    float a[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < a.length()) {
        a[i] += b[i];
    }
}
