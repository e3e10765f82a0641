#version 450

// 18_sharpen (build). Write the whole shader. To sharpen is to exaggerate how a texel differs from
// its neighbours. For each of the four beside it (left, right, above and below), add to its colour
// its own colour minus that neighbour's. A neighbour that would be outside the picture adds nothing.
// Keep the alpha.
//
// The frame dispatches workgroups of 8 by 8. The picture is at binding 0, and the result goes to
// binding 1. Both are rgba8.
//
// Budget: three loads from the picture for each texel, where the plain way takes five. Let each
// workgroup load what it needs into shared memory, together.
//
//   Try it:   ./workbook run 18_sharpen
//   Check it: ./workbook check 18_sharpen

// SOLUTION
layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 0, binding = 0, rgba8) readonly uniform image2D picture;
layout(set = 0, binding = 1, rgba8) writeonly uniform image2D result;

const ivec2 sides[4] = {ivec2(-1, 0), ivec2(1, 0), ivec2(0, -1), ivec2(0, 1)};

shared vec4 tile[10][10]; // The workgroup's texels, and a halo of one all round.

// END
void main() {
    // SOLUTION
    ivec2 last = imageSize(picture) - 1;
    ivec2 corner = ivec2(gl_WorkGroupID.xy) * 8 - 1;
    for (int i = int(gl_LocalInvocationIndex); i < 100; i += 64) {
        // Beyond an edge this repeats the texel at the edge, and so adds nothing to it.
        ivec2 slot = ivec2(i % 10, i / 10);
        tile[slot.y][slot.x] = imageLoad(picture, clamp(corner + slot, ivec2(0), last));
    }
    barrier();

    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThan(at, last))) {
        return;
    }
    ivec2 slot = at - corner;
    vec4 own = tile[slot.y][slot.x];
    vec3 colour = own.rgb;
    for (int i = 0; i < 4; ++i) {
        ivec2 near = slot + sides[i];
        colour += own.rgb - tile[near.y][near.x].rgb;
    }
    imageStore(result, at, vec4(colour, own.a)); // The store clamps to 0 and 1.
    // STARTER
    // // TODO
    // END
}
