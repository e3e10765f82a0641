#version 450

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) readonly buffer A {
    float a[];
};
layout(set = 0, binding = 1, std430) readonly buffer B {
    float b[];
};
layout(set = 0, binding = 2, std430) writeonly buffer Result {
    float result[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    uint count = a.length();
    if (i < count) {
        result[i] = a[i] + b[(i + 1) % count];
    }
}
