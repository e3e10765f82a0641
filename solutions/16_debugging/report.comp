#version 450

// 16_report (build). Write a shader that sets each element to the square root of its number. For a
// negative number, it stores 0, and prints one line with the index and the number, such as
//
//   element 2 is negative: -9.000000
//
// The frame dispatches workgroups of 64.
//
//   Try it:   VKW_PRINTF=1 ./workbook run 16_report
//   Check it: ./workbook check 16_report

// SOLUTION
#extension GL_EXT_debug_printf : require

// END
layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float after[];
};

void main() {
    // SOLUTION
    uint i = gl_GlobalInvocationID.x;
    if (i < before.length()) {
        if (before[i] < 0.0) {
            debugPrintfEXT("element %u is negative: %f", i, before[i]);
        }
        after[i] = sqrt(max(before[i], 0.0));
    }
    // STARTER
    // // TODO
    // END
}
