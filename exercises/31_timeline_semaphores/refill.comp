#version 450

// 31_refill: the frame. It is complete; the task is in refill.cpp.

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) buffer Slot {
    float numbers[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < numbers.length()) {
        numbers[i] = 3 * numbers[i] + 1;
    }
}
