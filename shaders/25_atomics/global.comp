#version 450

layout(local_size_x_id = 0) in;

layout(set = 0, binding = 0, std430) readonly buffer Bytes {
    uint words[];
};
layout(set = 0, binding = 1, std430) buffer Counts {
    uint counts[256];
};
layout(push_constant) uniform Size {
    uint byte_count;
};

void main() {
    uint everyone = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    for (uint i = gl_GlobalInvocationID.x; i < byte_count; i += everyone) {
        uint value = (words[i / 4] >> (8 * (i % 4))) & 255;
        atomicAdd(counts[value], 1);
    }
}
