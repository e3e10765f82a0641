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
layout(constant_id = 8) const uint slices = 2;
const uint crew = gl_WorkGroupSize.x, depth = slices * K;
const uint tile_rows = M * own_down * crew_down, tile_columns = N * own_across * crew_across;
const uint a_width = depth / 8, b_width = tile_columns / 8; // In vectors of eight halves.
const uint a_loads = tile_rows * a_width / crew, b_loads = depth * b_width / crew;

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

shared uvec4 a_tile[tile_rows * (a_width + 1)];
shared uvec4 b_tile[depth * (b_width + 1)];
uvec4 next_a[a_loads], next_b[b_loads];
uvec2 tile;

// The column and row of this invocation's i-th vector, in a tile that is `width` vectors wide.
uvec2 place(uint i, uint width) {
    uint local = gl_LocalInvocationID.x;
    return crew % width == 0 ? uvec2(local % width, local / width + i * (crew / width))
                             : uvec2((local + i * crew) % width, (local + i * crew) / width);
}

void fetch(uint start) {
    start = min(start, k - depth);
    [[unroll]] for (uint i = 0; i < a_loads; ++i) {
        uvec2 at = place(i, a_width);
        next_a[i] = a[(tile.y * tile_rows + at.y) * (k / 8) + start / 8 + at.x];
    }
    [[unroll]] for (uint i = 0; i < b_loads; ++i) {
        uvec2 at = place(i, b_width);
        next_b[i] = b[(start + at.y) * (n / 8) + tile.x * b_width + at.x];
    }
}

void put() {
    [[unroll]] for (uint i = 0; i < a_loads; ++i) {
        uvec2 at = place(i, a_width);
        a_tile[at.y * (a_width + 1) + at.x] = next_a[i];
    }
    [[unroll]] for (uint i = 0; i < b_loads; ++i) {
        uvec2 at = place(i, b_width);
        b_tile[at.y * (b_width + 1) + at.x] = next_b[i];
    }
}

Sum sums[own_down * own_across];
Left column[2][own_down];
Right row[2][own_across];
uvec2 own; // Where this subgroup's part of the tile starts.

// [take]
void take(uint slice) {
    [[unroll]] for (uint j = 0; j < own_across; ++j) {
        uint at = slice * K * (b_width + 1) + (own.x + j * N) / 8;
        coopMatLoad(row[slice % 2][j], b_tile, at, b_width + 1, by_rows);
    }
    [[unroll]] for (uint i = 0; i < own_down; ++i) {
        uint at = (own.y + i * M) * (a_width + 1) + slice * K / 8;
        coopMatLoad(column[slice % 2][i], a_tile, at, a_width + 1, by_rows);
    }
}
// [take]

void multiply(uint slice) {
    [[unroll]] for (uint i = 0; i < own_down * own_across; ++i) {
        sums[i] = coopMatMulAdd(column[slice % 2][i / own_across], row[slice % 2][i % own_across],
                                sums[i]);
    }
}

void main() {
    tile = uvec2(gl_WorkGroupID.y, gl_WorkGroupID.z * gl_NumWorkGroups.x + gl_WorkGroupID.x);
    own = uvec2(gl_SubgroupID % crew_across * own_across * N,
                gl_SubgroupID / crew_across * own_down * M);
    [[unroll]] for (uint i = 0; i < own_down * own_across; ++i) {
        sums[i] = Sum(0.0);
    }
    // [loop]
    fetch(0);
    put();
    fetch(depth);
    barrier();
    take(0);
    for (uint start = 0; start < k; start += depth) {
        [[unroll]] for (uint slice = 0; slice < slices; ++slice) {
            if (slice == slices - 1) { // All of this tile has been taken.
                barrier();
                put();
                fetch(start + 2 * depth);
                barrier();
            }
            take((slice + 1) % slices);
            multiply(slice);
        }
    }
    // [loop]
    [[unroll]] for (uint i = 0; i < own_down * own_across; ++i) {
        uint y = tile.y * tile_rows + own.y + i / own_across * M;
        uint x = tile.x * tile_columns + own.x + i % own_across * N;
        coopMatStore(sums[i], c, y * (n / 4) + x / 4, n / 4, by_rows);
    }
}
