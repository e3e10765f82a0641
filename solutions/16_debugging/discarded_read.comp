#version 450
#extension GL_EXT_debug_printf : require

// 16_discarded_read (fix). Each number should have the one before it added to it, and the first
// stay as it is. Every result is right, and validation is silent. Printing the values will not
// help either. Find the bug with the check, or print the indices.
//
//   Try it:   VKW_PRINTF=1 ./workbook run 16_discarded_read
//   Check it: ./workbook check 16_discarded_read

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
        // SOLUTION
        float previous = i > 0 ? before[i - 1] : 0.0;
        // STARTER
        // float previous = mix(0.0, before[i - 1], i > 0); // With a bool, mix picks one of the two.
        // END
        after[i] = before[i] + previous;
    }
}
