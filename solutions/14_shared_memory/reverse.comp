#version 450

// 14_reverse (fill). Reverse the numbers of each workgroup: the first of its 64 changes places
// with the last, and so on. The final group may have fewer, and reverses those that it has. Each
// invocation may touch only its own element of each buffer, once, so the values must travel
// through the tile.
//
//   Try it:   ./workbook run 14_reverse
//   Check it: ./workbook check 14_reverse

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
    uint count = min(64, before.length() - 64 * gl_WorkGroupID.x); // The numbers in this group.

    // SOLUTION
    if (local < count) {
        tile[local] = before[i];
    }
    barrier();
    if (local < count) {
        after[i] = tile[count - 1 - local];
    }
    // STARTER
    // // TODO
    // END
}
