#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require

// 29_bias_relu (build). Each workgroup is one subgroup, and makes one matrix of C. Make C = max(A B
// + bias, 0), where `bias` has one number for each column. Write C once.
//
//   Try it:   ./workbook run 29_bias_relu
//   Check it: ./workbook check 29_bias_relu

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
layout(set = 0, binding = 3, std430) readonly buffer Bias {
    vec4 bias[];
};
layout(push_constant) uniform Size {
    uint m, n, k; // Multiples of M, N and K.
};

void main() {
    // TODO
}
