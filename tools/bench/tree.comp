#version 450

layout(local_size_x = 128) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float after[];
};

shared float tile[128];

void main() {
    uint local = gl_LocalInvocationID.x;
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    tile[local] = before[128 * group + local];
    barrier();
    for (uint half_count = 64; half_count > 0; half_count /= 2) {
        if (local < half_count) {
            tile[local] += tile[local + half_count];
        }
        barrier();
    }
    if (local == 0) {
        after[group] = tile[0];
    }
}
