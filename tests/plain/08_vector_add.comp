#version 450

layout(local_size_x = 1) in;

layout(binding = 0) readonly buffer A {
    float a[];
};
layout(binding = 1) readonly buffer B {
    float b[];
};
layout(binding = 2) writeonly buffer Sums {
    float sums[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    sums[i] = a[i] + b[i];
}
