#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require

// 26_spread (build). Write the whole shader. Bindings 0 and 1 are floats. The frame dispatches
// workgroups of 128, with an invocation for each number. Write one result for each workgroup: its
// greatest number less its least. It must be right for subgroups of any size.
//
// Budget: about two writes to shared memory for each subgroup.
//
//   Try it:   ./workbook run 26_spread
//   Check it: ./workbook check 26_spread

// SOLUTION
layout(local_size_x = 128) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float after[];
};

shared vec2 of_subgroup[128];

void main() {
    // A spare invocation takes the last number again, which changes neither end.
    float own = before[min(gl_GlobalInvocationID.x, before.length() - 1)];
    vec2 ends = vec2(subgroupMin(own), subgroupMax(own));
    if (subgroupElect()) {
        of_subgroup[gl_SubgroupID] = ends;
    }
    barrier();
    if (gl_LocalInvocationID.x == 0) {
        for (uint s = 0; s < gl_NumSubgroups; ++s) {
            ends = vec2(min(ends.x, of_subgroup[s].x), max(ends.y, of_subgroup[s].y));
        }
        after[gl_WorkGroupID.x] = ends.y - ends.x;
    }
}
// STARTER
// void main() {
//     // TODO
// }
// END
