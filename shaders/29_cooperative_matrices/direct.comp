#version 450
#extension GL_EXT_control_flow_attributes : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint M = 16;
layout(constant_id = 2) const uint N = 16;
layout(constant_id = 3) const uint K = 16;
layout(constant_id = 4) const uint own_down = 1;
layout(constant_id = 5) const uint own_across = 1;
layout(constant_id = 6) const uint crew_down = 1;
layout(constant_id = 7) const uint crew_across = 1;

layout(set = 0, binding = 0, std430) readonly buffer A {
    uvec4 a[];
};
layout(set = 0, binding = 1, std430) readonly buffer B {
    uvec4 b[];
};
layout(set = 0, binding = 2, std430) writeonly buffer C {
    vec4 c[];
};
layout(push_constant) uniform Size {
    uint m, n, k;
};

// [types]
#define Left coopmat<float16_t, gl_ScopeSubgroup, M, K, gl_MatrixUseA>
#define Right coopmat<float16_t, gl_ScopeSubgroup, K, N, gl_MatrixUseB>
#define Sum coopmat<float, gl_ScopeSubgroup, M, N, gl_MatrixUseAccumulator>
const int by_rows = gl_CooperativeMatrixLayoutRowMajor;
// [types]

// [main]
void main() {
    // Workgroups go down a band of rows before they go across, so that neighbours share more.
    uvec2 tile = uvec2(gl_WorkGroupID.y, gl_WorkGroupID.z * gl_NumWorkGroups.x + gl_WorkGroupID.x);
    uint top = (tile.y * crew_down + gl_SubgroupID / crew_across) * own_down * M;
    uint left = (tile.x * crew_across + gl_SubgroupID % crew_across) * own_across * N;

    Sum sums[own_down * own_across];
    [[unroll]] for (uint i = 0; i < own_down * own_across; ++i) {
        sums[i] = Sum(0.0);
    }
    for (uint start = 0; start < k; start += K) {
        Right row[own_across];
        [[unroll]] for (uint j = 0; j < own_across; ++j) {
            coopMatLoad(row[j], b, (start * n + left + j * N) / 8, n / 8, by_rows);
        }
        [[unroll]] for (uint i = 0; i < own_down; ++i) {
            Left factor;
            coopMatLoad(factor, a, ((top + i * M) * k + start) / 8, k / 8, by_rows);
            [[unroll]] for (uint j = 0; j < own_across; ++j) {
                sums[i * own_across + j] = coopMatMulAdd(factor, row[j], sums[i * own_across + j]);
            }
        }
    }
    [[unroll]] for (uint i = 0; i < own_down * own_across; ++i) {
        uint at = (top + i / own_across * M) * n + left + i % own_across * N;
        coopMatStore(sums[i], c, at / 4, n / 4, by_rows);
    }
}
// [main]
