#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require

// 29_stride (fix). This once loaded its matrices straight from the buffers. They now pass through
// shared memory, where each row is padded against bank conflicts, and the products are wrong.
//
//   Try it:   ./workbook run 29_stride
//   Check it: ./workbook check 29_stride

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint M = 16;
layout(constant_id = 2) const uint N = 16;
layout(constant_id = 3) const uint K = 16;

layout(set = 0, binding = 0, std430) readonly buffer A {
    uvec4 a[]; // m rows of k
};
layout(set = 0, binding = 1, std430) writeonly buffer C {
    vec4 c[]; // m rows of n
};
layout(set = 0, binding = 2, std430) readonly buffer B {
    uvec4 b[]; // k rows of n
};
layout(push_constant) uniform Size {
    uint m, n, k; // Multiples of M, N and K.
};

#define Left coopmat<float16_t, gl_ScopeSubgroup, M, K, gl_MatrixUseA>
#define Right coopmat<float16_t, gl_ScopeSubgroup, K, N, gl_MatrixUseB>
#define Sum coopmat<float, gl_ScopeSubgroup, M, N, gl_MatrixUseAccumulator>
const int by_rows = gl_CooperativeMatrixLayoutRowMajor;

const uint a_width = K / 8, b_width = N / 8; // In vectors of eight halves.
shared uvec4 a_tile[M * (a_width + 1)];
shared uvec4 b_tile[K * (b_width + 2)];

void fill_tiles(uint top, uint left, uint start) {
    for (uint i = gl_LocalInvocationID.x; i < M * a_width; i += gl_WorkGroupSize.x) {
        uint row = i / a_width;
        a_tile[i + row] = a[((top + row) * k + start) / 8 + i % a_width];
    }
    for (uint i = gl_LocalInvocationID.x; i < K * b_width; i += gl_WorkGroupSize.x) {
        uint row = i / b_width;
        b_tile[i + 2 * row] = b[((start + row) * n + left) / 8 + i % b_width];
    }
}

void main() {
    uint top = gl_WorkGroupID.y * M, left = gl_WorkGroupID.x * N;
    Sum sum = Sum(0.0);
    for (uint start = 0; start < k; start += K) {
        fill_tiles(top, left, start);
        barrier();
        Left of_a;
        Right of_b;
        coopMatLoad(of_a, a_tile, 0, K, by_rows);
        coopMatLoad(of_b, b_tile, 0, N, by_rows);
        sum = coopMatMulAdd(of_a, of_b, sum);
        barrier();
    }
    coopMatStore(sum, c, (top * n + left) / 4, n / 4, by_rows);
}
