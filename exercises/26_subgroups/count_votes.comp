#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require

// 26_count_votes (fill). Set `after[g]` to how many of workgroup g's numbers are negative. It must
// be right for subgroups of any size.
//
// Budget: about one write to shared memory for each subgroup.
//
//   Try it:   ./workbook run 26_count_votes
//   Check it: ./workbook check 26_count_votes

layout(local_size_x = 128) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float after[];
};

shared uint count;

void main() {
    uint i = gl_GlobalInvocationID.x;
    bool is_negative = i < before.length() && before[i] < 0.0;
    if (gl_LocalInvocationID.x == 0) {
        count = 0;
    }
    barrier();
    // TODO
    barrier();
    if (gl_LocalInvocationID.x == 0) {
        after[gl_WorkGroupID.x] = float(count);
    }
}
