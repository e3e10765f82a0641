#version 450

// 24_strided (fix). Each workgroup doubles 512 numbers, eight for each invocation. They are shared
// out as you would among the threads of a CPU. The answer is right, and it takes eight times the
// transactions that it needs.
//
// Budget: one transaction for every 32 numbers that are read or written.
//
//   Try it:   ./workbook run 24_strided
//   Check it: ./workbook check 24_strided

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float after[];
};

void main() {
    for (uint k = 0; k < 8; ++k) {
        uint i = gl_GlobalInvocationID.x * 8 + k;
        if (i < before.length()) {
            after[i] = 2.0 * before[i];
        }
    }
}
