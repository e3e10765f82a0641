#version 450
#extension GL_EXT_buffer_reference : require

// 32_one_too_far (fix). Each number should become its sum with the next, and the last should stay
// as it is. The output is right. On a graphics card, this shader may also end the program.
//
//   Try it:   ./workbook run 32_one_too_far
//   Check it: ./workbook check 32_one_too_far

layout(local_size_x = 64) in;

layout(buffer_reference, std430, buffer_reference_align = 4) buffer Floats {
    float at[];
};
layout(push_constant) uniform Job {
    Floats numbers;
    Floats sums;
    uint count;
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= count) {
        return;
    }
    float next = numbers.at[i + 1];
    sums.at[i] = numbers.at[i] + (i + 1 < count ? next : 0);
}
