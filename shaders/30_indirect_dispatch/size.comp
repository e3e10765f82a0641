#version 450

layout(local_size_x = 3) in; // One for each level.

struct Command { // As VkDispatchIndirectCommand. An array of uvec3 would have gaps.
    uint x, y, z;
};
layout(set = 0, binding = 0, std430) readonly buffer Counts {
    uint counts[3];
};
layout(set = 0, binding = 1, std430) writeonly buffer Commands {
    Command commands[3];
};

void main() {
    uint level = gl_LocalInvocationID.x;
    commands[level] = Command((counts[level] + 127) / 128, 1, 1);
}
