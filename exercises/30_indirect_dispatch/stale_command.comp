#version 450

// 30_stale_command: the frame. It is complete; the task is in stale_command.cpp.

layout(local_size_x = 64) in;

layout(constant_id = 0) const uint pass = 0;

layout(set = 0, binding = 0, std430) buffer Numbers {
    float numbers[];
};
layout(set = 0, binding = 1, std430) buffer List {
    uint count; // It starts at 0.
    uint kept[];
};
layout(set = 0, binding = 2, std430) writeonly buffer Order {
    uint groups[3];
};

// One invocation runs this.
void size_up() {
    groups[0] = (count + 63) / 64;
    groups[1] = 1;
    groups[2] = 1;
}

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (pass == 0 && i < numbers.length() && numbers[i] > 0) {
        kept[atomicAdd(count, 1)] = i;
    } else if (pass == 1 && i == 0) {
        size_up();
    } else if (pass == 2 && i < count) {
        numbers[kept[i]] *= 2;
    }
}
