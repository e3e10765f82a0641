#version 450

// 13_neighbour_in_place (fix). Each number but the last should become the step from it to the next.
// Both buffers start as copies of the numbers. Lavapipe mostly gets it right, because it goes from
// left to right.
//
//   Try it:   ./workbook run 13_neighbour_in_place
//   Check it: ./workbook check 13_neighbour_in_place

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) buffer Output {
    float after[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i + 1 < after.length()) {
        after[i] = after[i + 1] - after[i];
    }
}
