#version 450

// 13_half_a_guard (fix). This shader adds `amount`, which is 1, to every cell of a grid. It has a
// guard, and lavapipe prints the right numbers for any size. On another device it may spoil a
// different buffer.
//
//   Try it:   ./workbook run 13_half_a_guard
//   Check it: ./workbook check 13_half_a_guard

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
    if (cell.x < width) {
        after[i] += amount;
    }
}
