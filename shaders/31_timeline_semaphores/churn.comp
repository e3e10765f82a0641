#version 450

layout(local_size_x = 128) in;

layout(push_constant) uniform Work {
    uint count;
    uint rounds;
    uint factor; // Pushed, so that the compiler cannot merge the rounds.
};
layout(set = 0, binding = 0, std430) buffer Slot {
    uint numbers[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < count) {
        uint x = numbers[i];
        for (uint round = 0; round < rounds; ++round) {
            x = factor * x + 1;
        }
        numbers[i] = x;
    }
}
