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

// SOLUTION
shared float tile[32][33];

// END
void main() {
    uvec2 corner = 32 * gl_WorkGroupID.xy;
    uint lane = gl_LocalInvocationID.x;
    // SOLUTION
    for (uint line = gl_LocalInvocationID.y; line < 32; line += 4) {
        if (corner.x + lane < width && corner.y + line < height) {
            tile[line][lane] = before[(corner.y + line) * width + corner.x + lane];
        }
    }
    barrier();
    for (uint line = gl_LocalInvocationID.y; line < 32; line += 4) {
        if (corner.x + line < width && corner.y + lane < height) {
            after[(corner.x + line) * height + corner.y + lane] = tile[lane][line];
        }
    }
    // STARTER
    // // TODO
    // for (uint line = gl_LocalInvocationID.y; line < 32; line += 4) {
    //     uvec2 at = corner + uvec2(lane, line);
    //     if (at.x < width && at.y < height) {
    //         after[at.x * height + at.y] = before[at.y * width + at.x];
    //     }
    // }
    // END
}
