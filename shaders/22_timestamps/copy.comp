#version 450

layout(local_size_x = 128) in;

layout(set = 0, binding = 0, std430) readonly buffer A {
    vec4 a[];
};
layout(set = 0, binding = 2, std430) writeonly buffer Results {
    vec4 results[];
};

void main() {
    uint everyone = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    for (uint i = gl_GlobalInvocationID.x; i < results.length(); i += everyone) {
        results[i] = a[i];
    }
}
