#version 450

// 28_ragged (fix). This has a guard for each side of C, and is right for every matrix that its
// author tried.
//
// Budget: one read of a buffer for every four multiplications.
//
//   Try it:   ./workbook run 28_ragged
//   Check it: ./workbook check 28_ragged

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
    for (uint start = 0; start < k; start += 8) {
        a_tile[y][x] = row < m ? a[row * k + start + x] : 0.0;
        b_tile[y][x] = column < n ? b[(start + y) * n + column] : 0.0;
        barrier();
        for (uint i = 0; i < 8; ++i) {
            sum += a_tile[y][i] * b_tile[i][x];
        }
        barrier(); // Before the tiles are filled again.
    }
    if (row < m && column < n) {
        c[row * n + column] = sum;
    }
}
