#version 450

// 14_right_neighbour (fix). Each number should be replaced by its right neighbour in the
// workgroup, and the last of each group by 0. There is a barrier between the write and the read.
// On some drivers the numbers come out right, and on others every few numbers one is wrong.
//
// Budget: each invocation touches only its own element of each buffer, once.
//
//   Try it:   ./workbook run 14_right_neighbour
//   Check it: ./workbook check 14_right_neighbour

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

    tile[local] = has_number ? before[i] : 0.0;
    memoryBarrierShared();
    if (has_number) {
        after[i] = local == 63 ? 0.0 : tile[local + 1];
    }
}
