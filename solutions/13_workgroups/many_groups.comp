#version 450

// The shader of 13_many_groups. The task is at the top of many_groups.cpp.

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) buffer Elements {
    uint values[];
};

void main() {
    // SOLUTION
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    uint i = group * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
    if (i < values.length()) {
        values[i] += i + 1;
    }
    // STARTER
    // // TODO
    // END
}
