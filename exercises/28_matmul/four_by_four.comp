#version 450

// 28_four_by_four (build). Multiply A by B, for any m, n and k. Each workgroup makes a square of C
// that is 32 by 32, so each invocation makes 16 elements.
//
// Budget: one read of a buffer for every 16 multiplications, and one of shared memory for every 2.
//
//   Try it:   ./workbook run 28_four_by_four
//   Check it: ./workbook check 28_four_by_four

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 0, binding = 0, std430) readonly buffer A {
    float a[]; // m rows of k
};
layout(set = 0, binding = 1, std430) writeonly buffer C {
    float c[]; // m rows of n
};
layout(set = 0, binding = 2, std430) readonly buffer B {
    float b[]; // k rows of n
};
layout(push_constant) uniform Size {
    uint m, n, k;
};

void main() {
    // TODO
}
