#version 450
#extension GL_EXT_buffer_reference : require

// 32_voxelise (build). Fill the inside of a closed mesh, in a grid of 16 x 16 x 16 voxels. Voxel
// (x, y, z) has its centre at (x, y, z) + 0.5, and is bit z of `grid.at[16 * y + x]`, which starts
// at 0. It is inside if a line from its centre towards -z crosses an odd number of triangles. There
// is an invocation for each triangle. Triangles may face either way, and reach out of the grid. No
// such line touches an edge.
//
//   Try it:   ./workbook run 32_voxelise
//   Check it: ./workbook check 32_voxelise

layout(local_size_x = 64) in;

layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer Points {
    vec4 at[];
};
layout(buffer_reference, std430, buffer_reference_align = 4) buffer Words {
    uint at[];
};
layout(buffer_reference, std430, buffer_reference_align = 8) readonly buffer Mesh {
    Points vertices;
    Words corners; // Three for each triangle. Each is the index of a vertex.
    uint triangles;
};
layout(push_constant) uniform Job {
    Mesh mesh;
    Words grid;
};

// Twice the area of a triangle, seen along z. It changes sign when c crosses the line from a to b.
float area(vec2 a, vec2 b, vec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

void main() {
    // SOLUTION
    uint t = gl_GlobalInvocationID.x;
    if (t >= mesh.triangles) {
        return;
    }
    vec3 a = mesh.vertices.at[mesh.corners.at[3 * t]].xyz;
    vec3 b = mesh.vertices.at[mesh.corners.at[3 * t + 1]].xyz;
    vec3 c = mesh.vertices.at[mesh.corners.at[3 * t + 2]].xyz;
    ivec2 first = max(ivec2(min(min(a.xy, b.xy), c.xy)), 0);
    ivec2 last = min(ivec2(max(max(a.xy, b.xy), c.xy)), 15);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            vec2 p = vec2(x, y) + 0.5;
            vec3 weights = vec3(area(b.xy, c.xy, p), area(c.xy, a.xy, p), area(a.xy, b.xy, p));
            if (all(greaterThan(weights, vec3(0))) || all(lessThan(weights, vec3(0)))) {
                float z = dot(weights, vec3(a.z, b.z, c.z)) / area(a.xy, b.xy, c.xy);
                uint lowest = uint(clamp(ceil(z - 0.5), 0, 16));
                atomicXor(grid.at[16 * y + x], 0xFFFFu << lowest & 0xFFFFu);
            }
        }
    }
    // STARTER
    // // TODO
    // END
}
