#version 450
#extension GL_EXT_debug_printf : require

// 16_below_zero (fix). Each number should have its distance from the middle of the list added to
// it. With five numbers, the middle is index 2, and the distances are 2 1 0 1 2. Some results are
// in the billions. Print what one of those invocations computes, a step at a time, and find the
// step that goes wrong.
//
//   Try it:   VKW_PRINTF=1 ./workbook run 16_below_zero
//   Check it: ./workbook check 16_below_zero

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float after[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < before.length()) {
        uint middle = before.length() / 2;
        float offset = float(i - middle);
        after[i] = before[i] + abs(offset);
    }
}
