#version 450

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) buffer A {
    float a[];
};
layout(set = 0, binding = 1, std430) readonly buffer B {
    float b[];
};

void main() {
    // A dispatch may be too small to give each element an invocation, so each takes every
    // stride-th element. The loop's condition is also the guard.
    uint stride = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    for (uint i = gl_GlobalInvocationID.x; i < a.length(); i += stride) {
        a[i] += b[i];
    }
}
