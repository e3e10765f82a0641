#version 450

// 30_cull (build). Write cull(), which runs once for each sphere. Unless the sphere is wholly
// outside one of the planes, add its index to the list. There is no pass to size the next one, so
// also leave `groups.x` at the number of workgroups that the list needs. It starts as (0, 1, 1).
//
//   Try it:   ./workbook run 30_cull
//   Check it: ./workbook check 30_cull

layout(local_size_x = 64) in;

layout(constant_id = 0) const uint pass = 0;

layout(set = 0, binding = 0, std430) readonly buffer Scene {
    vec4 spheres[]; // The centre, and then the radius.
};
layout(set = 0, binding = 1, std430) buffer List {
    uint count; // It starts at 0.
    uint kept[];
};
layout(set = 0, binding = 2, std430) buffer Order {
    uvec3 groups;
};
layout(set = 0, binding = 3, std430) writeonly buffer Marks {
    uint marks[];
};

// As in the chapter: a normal of length 1 that points inwards, and then an offset.
const vec4 planes[6] = {
    {0.6, 0, -0.8, 0},  {-0.6, 0, -0.8, 0}, {0, 0.8, -0.6, 0},
    {0, -0.8, -0.6, 0}, {0, 0, -1, -1},     {0, 0, 1, 50},
};

void cull(uint i) {
    // SOLUTION
    vec4 sphere = spheres[i];
    for (int p = 0; p < 6; ++p) {
        if (dot(planes[p].xyz, sphere.xyz) + planes[p].w < -sphere.w) {
            return;
        }
    }
    uint place = atomicAdd(count, 1);
    kept[place] = i;
    if (place % 64 == 0) {
        atomicAdd(groups.x, 1);
    }
    // STARTER
    // // TODO
    // END
}

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (pass == 0 && i < spheres.length()) {
        cull(i);
    } else if (pass == 1 && i < count) {
        marks[kept[i]] = 1;
    }
}
