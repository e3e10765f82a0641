#version 450

// 28_ragged (fix). These tiles are 32 deep, so that there are fewer barriers. Every load has its
// guards, and it is right for every matrix that its author tried.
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

const uint depth = 32;
shared float a_tile[8 * depth]; // 8 rows of `depth`
shared float b_tile[depth * 8]; // `depth` rows of 8

void load_tiles(uint top, uint left, uint start) {
    for (uint slot = gl_LocalInvocationIndex; slot < 8 * depth; slot += 64) {
        uvec2 in_a = uvec2(start + slot % depth, top + slot / depth);
        if (in_a.x < k && in_a.y < m) {
            a_tile[slot] = a[in_a.y * k + in_a.x];
        }
        uvec2 in_b = uvec2(left + slot % 8, start + slot / 8);
        if (in_b.x < n && in_b.y < k) {
            b_tile[slot] = b[in_b.y * n + in_b.x];
        }
    }
}

void main() {
    uvec2 corner = 8 * gl_WorkGroupID.xy, own = gl_LocalInvocationID.xy, at = corner + own;
    bool is_in_c = at.x < n && at.y < m;
    float sum = 0.0;
    for (uint start = 0; start < k; start += depth) {
        load_tiles(corner.y, corner.x, start);
        barrier();
        for (uint i = 0; is_in_c && i < depth; ++i) {
            sum += a_tile[own.y * depth + i] * b_tile[i * 8 + own.x];
        }
        barrier();
    }
    if (is_in_c) {
        c[at.y * n + at.x] = sum;
    }
}
