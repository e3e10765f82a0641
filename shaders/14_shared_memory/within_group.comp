#version 450

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float after[];
};

shared float tile[64];

void main() {
    uint i = gl_GlobalInvocationID.x;
    uint local = gl_LocalInvocationID.x;
    bool has_number = i < before.length();

    if (has_number) {
        tile[local] = before[i];
    }
    barrier(); // Outside the guard: every invocation of the group must get here.

    if (has_number) {
        uint left = local == 0 ? local : local - 1; // The first is averaged with itself.
        after[i] = 0.5 * (tile[left] + tile[local]);
    }
}
