#version 450

// 24_planes (build). Write the whole shader. Binding 0 has three floats for each point: x, y, z, x,
// y, z. Write all the x to binding 1, then all the y, then all the z. The frame dispatches one
// workgroup of 64 for every 64 points.
//
// Budget: one transaction for every 32 numbers that are read or written, and no bank conflicts.
//
//   Try it:   ./workbook run 24_planes
//   Check it: ./workbook check 24_planes

// SOLUTION
layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float after[];
};

shared float tile[192];

void main() {
    uint local = gl_LocalInvocationID.x;
    for (uint slot = local; slot < 192; slot += 64) {
        uint i = gl_WorkGroupID.x * 192 + slot;
        tile[slot] = i < before.length() ? before[i] : 0.0;
    }
    barrier();
    uint points = before.length() / 3;
    for (uint axis = 0; axis < 3 && gl_GlobalInvocationID.x < points; ++axis) {
        after[axis * points + gl_GlobalInvocationID.x] = tile[3 * local + axis];
    }
}
// STARTER
// void main() {
//     // TODO
// }
// END
