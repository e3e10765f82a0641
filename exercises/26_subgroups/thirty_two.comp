#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require

// 26_thirty_two (fix). This adds up each workgroup's numbers. It came from a program for NVIDIA's
// cards, where it is right.
//
// Budget: about one write to shared memory for each subgroup.
//
//   Try it:   ./workbook run 26_thirty_two
//   Check it: ./workbook check 26_thirty_two

layout(local_size_x = 128) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float after[];
};

shared float of_subgroup[4];

void main() {
    uint i = gl_GlobalInvocationID.x;
    uint local = gl_LocalInvocationID.x;
    float sum = subgroupAdd(i < before.length() ? before[i] : 0.0);
    if (local % 32 == 0) {
        of_subgroup[local / 32] = sum;
    }
    barrier();
    if (local == 0) {
        after[gl_WorkGroupID.x] = of_subgroup[0] + of_subgroup[1] + of_subgroup[2] + of_subgroup[3];
    }
}
