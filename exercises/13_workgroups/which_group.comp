#version 450

// 13_which_group (fill). Number the workgroups in reading order, from 0: along the top row of
// groups, then along the next. Number the invocations of each workgroup in the same way. Then set
// each cell of the grid to
//
//   100 * its workgroup's number + its invocation's number
//
//   Try it:   ./workbook run 13_which_group
//   Check it: ./workbook check 13_which_group

layout(local_size_x = 4, local_size_y = 2) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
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
    if (cell.x < width && cell.y < height) {
        uint i = cell.y * width + cell.x;
        after[i] = 0.0; // TODO
    }
}
