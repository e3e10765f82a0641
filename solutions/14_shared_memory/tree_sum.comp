#version 450

// 14_tree_sum (build). Set `after[g]` to the sum of the numbers of workgroup g. The last group may
// have fewer than 64. Do it as a tree in shared memory: 32 invocations each add a pair, then 16
// add pairs of those sums, and so on down to one.
//
// Budget: each number is read from the buffer once, and no invocation makes more than 16 reads.
//
//   Try it:   ./workbook run 14_tree_sum
//   Check it: ./workbook check 14_tree_sum

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float after[];
};

// SOLUTION
shared float tile[64];

// END
void main() {
    // SOLUTION
    uint i = gl_GlobalInvocationID.x;
    uint local = gl_LocalInvocationID.x;
    tile[local] = i < before.length() ? before[i] : 0.0;
    for (uint half_count = 32; half_count > 0; half_count /= 2) {
        barrier();
        if (local < half_count) {
            tile[local] += tile[local + half_count];
        }
    }
    if (local == 0) {
        after[gl_WorkGroupID.x] = tile[0];
    }
    // STARTER
    // // TODO
    // END
}
