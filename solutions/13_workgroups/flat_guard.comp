#version 450

// 13_flat_guard (fix). This grid is dispatched as one long line, with an invocation for each cell.
// Each cell should become the sum of its four neighbours: left, right, above and below. One that
// would be outside the grid counts as 0. The shader never leaves the buffer, and some sums are wrong.
//
//   Try it:   ./workbook run 13_flat_guard
//   Check it: ./workbook check 13_flat_guard

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float after[];
};
layout(push_constant) uniform Grid {
    uint width;
    uint height;
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    uint count = width * height;
    if (i >= count) {
        return;
    }
    // SOLUTION
    uint column = i % width;
    float left = column > 0 ? before[i - 1] : 0.0;
    float right = column + 1 < width ? before[i + 1] : 0.0;
    // STARTER
    // float left = i >= 1 ? before[i - 1] : 0.0;
    // float right = i + 1 < count ? before[i + 1] : 0.0;
    // END
    float above = i >= width ? before[i - width] : 0.0;
    float below = i + width < count ? before[i + width] : 0.0;
    after[i] = left + right + above + below;
}
