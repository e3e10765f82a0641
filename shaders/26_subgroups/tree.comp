#version 450

layout(local_size_x_id = 0) in;

layout(set = 0, binding = 0, std430) readonly buffer Numbers {
    float numbers[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Sums {
    float sums[];
};

// [main]
shared float tile[gl_WorkGroupSize.x];

void main() {
    float own = 0.0;
    uint everyone = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    for (uint i = gl_GlobalInvocationID.x; i < numbers.length(); i += everyone) {
        own += numbers[i];
    }
    uint local = gl_LocalInvocationID.x;
    tile[local] = own;
    for (uint distance = gl_WorkGroupSize.x / 2; distance > 0; distance /= 2) {
        barrier();
        if (local < distance) {
            tile[local] += tile[local + distance];
        }
    }
    if (local == 0) {
        sums[gl_WorkGroupID.x] = tile[0];
    }
}
// [main]
