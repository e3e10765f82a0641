#version 450

// 13_flat_guard (fix). This shader should add `amount`, which is 1, to every cell of a grid, in
// place. It has a guard, and never leaves the buffer. Still, unless the width is a multiple of 8,
// some cells get more than their share.
//
//   Try it:   ./workbook run 13_flat_guard
//   Check it: ./workbook check 13_flat_guard

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float amount;
};
layout(set = 0, binding = 1, std430) buffer Output {
    float after[];
};
layout(push_constant) uniform Grid {
    uint width;
    uint height;
};

void main() {
    uvec2 cell = gl_GlobalInvocationID.xy;
    uint i = cell.y * width + cell.x;
    // SOLUTION
    if (cell.x < width && cell.y < height) {
        after[i] += amount;
    }
    // STARTER
    // if (i < width * height) {
    //     after[i] += amount;
    // }
    // END
}
