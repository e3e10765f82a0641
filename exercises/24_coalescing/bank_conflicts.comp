#version 450

// 24_bank_conflicts (fix). This adds up each row of 32 numbers. A workgroup loads 32 rows, with
// perfect transactions, and then each invocation adds one. That second half takes 32 times as long
// as it should.
//
// Budget: no bank conflicts, and no more transactions than now.
//
//   Try it:   ./workbook run 24_bank_conflicts
//   Check it: ./workbook check 24_bank_conflicts

layout(local_size_x = 32) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float after[];
};

shared float tile[32][32];

void main() {
    uint lane = gl_LocalInvocationID.x;
    for (uint row = 0; row < 32; ++row) {
        uint i = (gl_WorkGroupID.x * 32 + row) * 32 + lane;
        tile[row][lane] = i < before.length() ? before[i] : 0.0;
    }
    barrier();
    float sum = 0.0;
    for (uint column = 0; column < 32; ++column) {
        sum += tile[lane][column];
    }
    if (gl_GlobalInvocationID.x < after.length()) {
        after[gl_GlobalInvocationID.x] = sum;
    }
}
