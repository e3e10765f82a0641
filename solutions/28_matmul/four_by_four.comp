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

// SOLUTION
shared float a_tile[8][32];
shared float b_tile[8][32];

void main() {
    uvec2 corner = 32 * gl_WorkGroupID.xy;
    uint y = gl_LocalInvocationID.y, x = gl_LocalInvocationID.x;
    mat4 sums = mat4(0.0);
    for (uint start = 0; start < k; start += 8) {
        for (uint i = 0; i < 32; i += 8) {
            uint row = corner.y + i + y, column = corner.x + i + x;
            a_tile[x][i + y] = row < m && start + x < k ? a[row * k + start + x] : 0.0;
            b_tile[y][i + x] = start + y < k && column < n ? b[(start + y) * n + column] : 0.0;
        }
        barrier();
        for (uint d = 0; d < 8; ++d) {
            vec4 of_a, of_b;
            for (uint i = 0; i < 4; ++i) {
                of_a[i] = a_tile[d][8 * i + y];
                of_b[i] = b_tile[d][8 * i + x];
            }
            for (uint i = 0; i < 4; ++i) {
                sums[i] += of_a[i] * of_b;
            }
        }
        barrier();
    }
    for (uint i = 0; i < 16; ++i) {
        uint row = corner.y + 8 * (i / 4) + y, column = corner.x + 8 * (i % 4) + x;
        if (row < m && column < n) {
            c[row * n + column] = sums[i / 4][i % 4];
        }
    }
}
// STARTER
// void main() {
//     // TODO
// }
// END
