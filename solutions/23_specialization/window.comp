#version 450

// 23_window (build). Write the whole shader. Set `after[i]` to the sum of the numbers from `i -
// radius` to `i + radius`, of those that exist. Constant 0 is the size of the workgroup, and
// constant 1 the radius, which may be the larger. The numbers are floats, at bindings 0 and 1.
//
// Budget: a workgroup reads each number that it needs from the buffer once.
//
//   Try it:   ./workbook run 23_window
//   Check it: ./workbook check 23_window

// SOLUTION
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint radius = 1;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float after[];
};

shared float tile[gl_WorkGroupSize.x + 2 * radius];

void main() {
    uint local = gl_LocalInvocationID.x;
    for (uint slot = local; slot < gl_WorkGroupSize.x + 2 * radius; slot += gl_WorkGroupSize.x) {
        uint from = gl_WorkGroupID.x * gl_WorkGroupSize.x + slot - radius; // Below 0 it is huge.
        tile[slot] = from < before.length() ? before[from] : 0.0;
    }
    barrier();
    float sum = 0.0;
    for (uint i = 0; i <= 2 * radius; ++i) {
        sum += tile[local + i];
    }
    if (gl_GlobalInvocationID.x < after.length()) {
        after[gl_GlobalInvocationID.x] = sum;
    }
}
// STARTER
// void main() {
//     // TODO
// }
// END
