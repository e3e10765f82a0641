#version 450
#extension GL_EXT_control_flow_attributes : require

layout(local_size_x_id = 0, local_size_y_id = 1) in;
layout(constant_id = 2) const uint own_rows = 8;
layout(constant_id = 3) const bool looks_ahead = false;
const uint own_fours = 2, depth = 8;
const uint across = gl_WorkGroupSize.x, down = gl_WorkGroupSize.y, crew = across * down;
const uint tile_rows = own_rows * down, tile_fours = own_fours * across;
const uint a_loads = tile_rows * depth / 4 / crew, b_loads = depth * tile_fours / crew;

layout(set = 0, binding = 0, std430) readonly buffer A {
    vec4 a[];
};
layout(set = 0, binding = 1, std430) readonly buffer B {
    vec4 b[];
};
layout(set = 0, binding = 2, std430) writeonly buffer C {
    vec4 c[];
};
layout(push_constant) uniform Size {
    uint m, n, k;
    uint a_pitch, b_pitch; // From one row to the next. C's is B's.
};

// [tiles]
shared vec4 a_tile[2][depth][tile_rows / 4 + 1]; // Transposed, and padded as in chapter 24.
shared vec4 b_tile[2][depth][tile_fours];
vec4 next_a[a_loads], next_b[b_loads];

// The column and row of this invocation's i-th vector, in a tile that is `width` vectors wide.
uvec2 place(uint i, uint width) {
    uint local = gl_LocalInvocationIndex;
    return uvec2(local % width, local / width + i * (crew / width));
}

// From the buffers to registers. Past the end it takes the last tiles again, and nobody uses them.
void fetch(uint start) {
    start = min(start, a_pitch - depth);
    [[unroll]] for (uint i = 0; i < a_loads; ++i) {
        uvec2 at = place(i, depth / 4);
        next_a[i] = a[(gl_WorkGroupID.y * tile_rows + at.y) * (a_pitch / 4) + start / 4 + at.x];
    }
    [[unroll]] for (uint i = 0; i < b_loads; ++i) {
        uvec2 at = place(i, tile_fours);
        next_b[i] = b[(start + at.y) * (b_pitch / 4) + gl_WorkGroupID.x * tile_fours + at.x];
    }
}

// From registers to shared memory.
void put(uint side) {
    [[unroll]] for (uint i = 0; i < a_loads; ++i) {
        uvec2 at = place(i, depth / 4);
        [[unroll]] for (uint part = 0; part < 4; ++part) {
            a_tile[side][4 * at.x + part][at.y / 4][at.y % 4] = next_a[i][part];
        }
    }
    [[unroll]] for (uint i = 0; i < b_loads; ++i) {
        uvec2 at = place(i, tile_fours);
        b_tile[side][at.y][at.x] = next_b[i];
    }
}
// [tiles]

// [outer]
vec4 sums[own_rows][own_fours];
vec4 column[own_rows / 4], row[own_fours];

void take(uint side, uint d) {
    [[unroll]] for (uint i = 0; i < own_rows / 4; ++i) {
        column[i] = a_tile[side][d][gl_LocalInvocationID.y + i * down];
    }
    [[unroll]] for (uint j = 0; j < own_fours; ++j) {
        row[j] = b_tile[side][d][gl_LocalInvocationID.x + j * across];
    }
}

void multiply() {
    [[unroll]] for (uint i = 0; i < own_rows; ++i) {
        [[unroll]] for (uint j = 0; j < own_fours; ++j) {
            sums[i][j] += column[i / 4][i % 4] * row[j];
        }
    }
}
// [outer]

void main() {
    [[unroll]] for (uint i = 0; i < own_rows * own_fours; ++i) {
        sums[i / own_fours][i % own_fours] = vec4(0.0);
    }
    // [loop]
    fetch(0);
    put(0);
    if (looks_ahead) {
        fetch(depth);
    }
    for (uint start = 0, side = 0; start < a_pitch; start += depth, side ^= 1) {
        barrier();
        [[unroll]] for (uint d = 0; d < depth; ++d) {
            take(side, d);
            if (looks_ahead && d == depth - 2) {
                put(side ^ 1);
                fetch(start + 2 * depth);
            }
            multiply();
        }
        if (!looks_ahead) {
            barrier();
            fetch(start + depth);
            put(side ^ 1);
        }
    }
    // [loop]
    [[unroll]] for (uint i = 0; i < own_rows; ++i) {
        uint y = gl_WorkGroupID.y * tile_rows + 4 * (gl_LocalInvocationID.y + i / 4 * down) + i % 4;
        [[unroll]] for (uint j = 0; j < own_fours; ++j) {
            uint x = gl_WorkGroupID.x * tile_fours + gl_LocalInvocationID.x + j * across;
            c[y * (b_pitch / 4) + x] = sums[i][j];
        }
    }
}
