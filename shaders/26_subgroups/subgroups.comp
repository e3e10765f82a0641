#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require

layout(local_size_x_id = 0) in;

layout(set = 0, binding = 0, std430) readonly buffer Numbers {
    float numbers[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Sums {
    float sums[];
};

shared float of_subgroup[gl_WorkGroupSize.x]; // Enough, even for subgroups of one.

void main() {
    float own = 0.0;
    uint everyone = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    for (uint i = gl_GlobalInvocationID.x; i < numbers.length(); i += everyone) {
        own += numbers[i];
    }
    float sum = subgroupAdd(own);
    if (subgroupElect()) {
        of_subgroup[gl_SubgroupID] = sum;
    }
    barrier();
    if (gl_LocalInvocationID.x == 0) {
        float total = 0.0;
        for (uint i = 0; i < gl_NumSubgroups; ++i) {
            total += of_subgroup[i];
        }
        sums[gl_WorkGroupID.x] = total;
    }
}
