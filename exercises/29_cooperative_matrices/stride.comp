#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require

// 29_stride (fix). This was written for arrays of float16_t. The arrays were then changed to uvec4,
// for wider loads, and the indices with them.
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

void main() {
    uint top = gl_WorkGroupID.y * M, left = gl_WorkGroupID.x * N;
    Sum sum = Sum(0.0);
    for (uint start = 0; start < k; start += K) {
        Left of_a;
        Right of_b;
        coopMatLoad(of_a, a, (top * k + start) / 8, k, by_rows);
        coopMatLoad(of_b, b, (start * n + left) / 8, n, by_rows);
        sum = coopMatMulAdd(of_a, of_b, sum);
    }
    coopMatStore(sum, c, (top * n + left) / 4, n / 4, by_rows);
}
