#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require

// 26_one_subgroup (fix). This adds up each workgroup's numbers in two rounds. It is right on most
// graphics cards, and not on lavapipe or on many phones.
//
// Budget: about one write to shared memory for each subgroup.
//
//   Try it:   ./workbook run 26_one_subgroup
//   Check it: ./workbook check 26_one_subgroup

layout(local_size_x = 128) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float after[];
};

shared float of_subgroup[128];

void main() {
    uint i = gl_GlobalInvocationID.x;
    uint local = gl_LocalInvocationID.x;
    float sum = subgroupAdd(i < before.length() ? before[i] : 0.0);
    if (subgroupElect()) {
        of_subgroup[gl_SubgroupID] = sum;
    }
    barrier();
    if (gl_SubgroupID == 0) {
        uint lane = gl_SubgroupInvocationID;
        float own = lane < gl_NumSubgroups ? of_subgroup[lane] : 0.0;
        float total = subgroupAdd(own);
        if (subgroupElect()) {
            after[gl_WorkGroupID.x] = total;
        }
    }
}
