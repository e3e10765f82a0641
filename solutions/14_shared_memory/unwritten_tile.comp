#version 450

// 14_unwritten_tile (fix). Each number should be divided by the smallest number of its workgroup.
// All the numbers are positive. It works when their count is a multiple of 64, and otherwise the
// last group goes wrong.
//
// Budget: three reads of a buffer for each invocation.
//
//   Try it:   ./workbook run 14_unwritten_tile
//   Check it: ./workbook check 14_unwritten_tile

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

    // SOLUTION
    // A spare invocation repeats the group's first number, which cannot change the smallest.
    tile[local] = before[has_number ? i : i - local];
    // STARTER
    // if (has_number) {
    //     tile[local] = before[i];
    // }
    // END
    barrier();

    float smallest = tile[0];
    for (uint k = 1; k < 64; ++k) {
        smallest = min(smallest, tile[k]);
    }
    if (has_number) {
        after[i] = before[i] / smallest;
    }
}
