#version 450

// 24_tile (fill). Transpose the matrix. A workgroup of 32 by 4 has the square of 32 by 32 that
// starts at `corner`. The starter is right, and slow.
//
// Budget: one transaction for every 32 numbers that are read or written, and no bank conflicts.
//
//   Try it:   ./workbook run 24_tile
//   Check it: ./workbook check 24_tile

layout(local_size_x = 32, local_size_y = 4) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float after[];
};
layout(push_constant) uniform Size {
    uint width;
    uint height;
};

void main() {
    uvec2 corner = 32 * gl_WorkGroupID.xy;
    uint lane = gl_LocalInvocationID.x;
    // TODO
    for (uint line = gl_LocalInvocationID.y; line < 32; line += 4) {
        uvec2 at = corner + uvec2(lane, line);
        if (at.x < width && at.y < height) {
            after[at.x * height + at.y] = before[at.y * width + at.x];
        }
    }
}
