#version 450

// 13_ignored_y (fix). This shader should double each number of a list, by adding it to a copy of
// itself. The frame dispatches one workgroup for every 64 numbers, and a workgroup here has 64
// invocations. Yet the numbers grow too much.
//
//   Try it:   ./workbook run 13_ignored_y
//   Check it: ./workbook check 13_ignored_y

// SOLUTION
layout(local_size_x = 64) in;
// STARTER
// layout(local_size_x = 8, local_size_y = 8) in;
// END

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) buffer Output {
    float after[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < after.length()) {
        after[i] += before[i];
    }
}
