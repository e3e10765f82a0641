#version 450

layout(local_size_x_id = 0) in;

layout(set = 0, binding = 0, std430) readonly buffer Running {
    uint running[];
};
layout(set = 0, binding = 1, std430) buffer Sums {
    uvec4 sums[];
};

void main() {
    uint i = gl_GlobalInvocationID.x + gl_WorkGroupSize.x; // The first tile is right already.
    if (i < sums.length()) {
        sums[i] += running[gl_WorkGroupID.x];
    }
}
