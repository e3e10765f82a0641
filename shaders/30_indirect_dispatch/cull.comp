#version 450

layout(local_size_x = 128) in;

layout(push_constant) uniform View {
    vec4 planes[6]; // Each has a normal of length 1 that points inwards, and then an offset.
    vec3 eye;
    uint objects;
};
layout(set = 0, binding = 0, std430) readonly buffer Scene {
    vec4 spheres[]; // The centre, and then the radius.
};
layout(set = 0, binding = 1, std430) buffer Counts {
    uint counts[3];
};
layout(set = 0, binding = 2, std430) writeonly buffer Lists {
    uint lists[]; // One for each level, each with room for every object.
};

// [main]
void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= objects) {
        return;
    }
    vec4 sphere = spheres[i];
    for (int p = 0; p < 6; ++p) {
        if (dot(planes[p].xyz, sphere.xyz) + planes[p].w < -sphere.w) {
            return; // All of it is on the wrong side.
        }
    }
    float away = distance(eye, sphere.xyz);
    uint level = away < 150 ? 0 : away < 300 ? 1 : 2;
    lists[level * objects + atomicAdd(counts[level], 1)] = i;
}
// [main]
