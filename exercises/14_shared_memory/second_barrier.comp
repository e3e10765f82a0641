#version 450

// 14_second_barrier (fix). Four times over, each value becomes the average of its two neighbours,
// with the 64 of a workgroup joined in a ring. Missing numbers count as 0. Every round waits for
// the tile to be full before it reads, and the result is wrong all the same.
//
// Budget: each invocation touches only its own element of each buffer, once.
//
//   Try it:   ./workbook run 14_second_barrier
//   Check it: ./workbook check 14_second_barrier

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float after[];
};

shared float tile[64];

void main() {
    uint i = gl_GlobalInvocationID.x;
    uint local = gl_LocalInvocationID.x;
    bool has_number = i < before.length();

    float value = has_number ? before[i] : 0.0;
    for (int pass = 0; pass < 4; ++pass) {
        tile[local] = value;
        barrier();
        value = 0.5 * (tile[(local + 63) % 64] + tile[(local + 1) % 64]);
    }
    if (has_number) {
        after[i] = value;
    }
}
