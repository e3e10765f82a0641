#version 450
#extension GL_EXT_control_flow_attributes : require
#extension GL_KHR_shader_subgroup_arithmetic : require

layout(local_size_x_id = 0) in;

layout(set = 0, binding = 0, std430) readonly buffer Numbers {
    vec4 fours[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Sums {
    float sums[];
};

shared float of_subgroup[gl_WorkGroupSize.x]; // Enough, even for subgroups of one.

void main() {
    // [own]
    const uint tile = 4 * gl_WorkGroupSize.x;
    vec4 own = vec4(0.0);
    for (uint at = gl_WorkGroupID.x * tile; at < fours.length(); at += gl_NumWorkGroups.x * tile) {
        [[unroll]] for (uint k = 0; k < 4; ++k) {
            uint i = at + k * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
            own += i < fours.length() ? fours[i] : vec4(0.0);
        }
    }
    float sum = subgroupAdd(own.x + own.y + own.z + own.w);
    // [own]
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
