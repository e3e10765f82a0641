#version 450

// 28_tiles (fill). The starter is the naive product. Make it go through the two tiles, for any m, n
// and k.
//
// Budget: one read of a buffer for every four multiplications.
//
//   Try it:   ./workbook run 28_tiles
//   Check it: ./workbook check 28_tiles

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

shared float a_tile[8][8];
shared float b_tile[8][8];

void main() {
    uint row = gl_GlobalInvocationID.y, column = gl_GlobalInvocationID.x;
    uint y = gl_LocalInvocationID.y, x = gl_LocalInvocationID.x;
    float sum = 0.0;
    for (uint i = 0; i < k && row < m && column < n; ++i) { // TODO
        sum += a[row * k + i] * b[i * n + column];
    }
    if (row < m && column < n) {
        c[row * n + column] = sum;
    }
}
