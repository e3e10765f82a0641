#version 430

layout(local_size_x = 64) in;

layout(binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(binding = 1, std430) writeonly buffer Output {
    float after[];
};

shared float tile[1 + 64]; // Slot 0 is the halo, and the group's own numbers follow it.

void main() {
    uint i = gl_GlobalInvocationID.x;
    uint slot = 1 + gl_LocalInvocationID.x;
    bool has_number = i < before.length();

    if (has_number) {
        tile[slot] = before[i];
        if (slot == 1) {
            tile[0] = before[i == 0 ? i : i - 1]; // The last number of the group to the left.
        }
    }
    barrier();

    if (has_number) {
        after[i] = 0.5 * (tile[slot - 1] + tile[slot]);
    }
}
