#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require

layout(local_size_x_id = 0) in;

layout(set = 0, binding = 0, std430) readonly buffer Numbers {
    uvec4 fours[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Sums {
    uvec4 sums[];
};
layout(set = 0, binding = 2, std430) writeonly buffer Totals {
    uint totals[];
};

// [main]
shared uint of_subgroup[gl_WorkGroupSize.x];

void main() {
    uint place = gl_SubgroupID * gl_SubgroupSize + gl_SubgroupInvocationID;
    uint i = gl_WorkGroupID.x * gl_WorkGroupSize.x + place;
    uvec4 four = i < fours.length() ? fours[i] : uvec4(0);
    four.y += four.x;
    four.z += four.y;
    four.w += four.z;
    four += subgroupExclusiveAdd(four.w);
    if (gl_SubgroupInvocationID == gl_SubgroupSize - 1) {
        of_subgroup[gl_SubgroupID] = four.w;
    }
    barrier();
    for (uint earlier = 0; earlier < gl_SubgroupID; ++earlier) {
        four += of_subgroup[earlier];
    }
    if (i < sums.length()) {
        sums[i] = four;
    }
    if (place == gl_WorkGroupSize.x - 1) {
        totals[gl_WorkGroupID.x] = four.w;
    }
}
// [main]
