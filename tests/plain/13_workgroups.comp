#version 450

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) buffer Report {
    vec2 ids[4];
    float index;
    uint covered;
};
layout(push_constant) uniform Grid {
    uvec2 size;
    uvec2 wanted;
};

void main() {
    if (all(lessThan(gl_GlobalInvocationID.xy, size))) {
        atomicAdd(covered, 1);
    }
    if (gl_GlobalInvocationID.xy == wanted) {
        ids = vec2[](wanted, gl_WorkGroupID.xy, gl_LocalInvocationID.xy, gl_NumWorkGroups.xy);
        index = gl_LocalInvocationIndex;
    }
}
