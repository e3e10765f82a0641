#version 450

layout(local_size_x = 8, local_size_y = 8) in;

struct Ids {
    uint global_x, global_y, group_x, group_y, local_x, local_y, groups_x, groups_y, index;
};

layout(set = 0, binding = 0, std430) writeonly buffer Cells {
    Ids cells[];
};

layout(push_constant) uniform Grid {
    uint width;
    uint height;
};

void main() {
    uvec2 cell = gl_GlobalInvocationID.xy;
    if (cell.x < width && cell.y < height) {
        uvec3 group = gl_WorkGroupID;
        uvec3 local = gl_LocalInvocationID;
        uvec3 groups = gl_NumWorkGroups;
        cells[cell.y * width + cell.x] = Ids(cell.x, cell.y, group.x, group.y, local.x, local.y,
                                             groups.x, groups.y, gl_LocalInvocationIndex);
    }
}
