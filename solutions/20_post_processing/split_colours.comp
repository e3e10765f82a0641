#version 450

// 20_split_colours (build). Write the whole shader. A cheap lens bends each colour differently.
// Give each pixel the red of the scene 5 pixels to its left, its own green, the blue of the scene
// 5 pixels to its right, and an alpha of 1. Beyond an edge, take the last pixel before it.
//
// The frame dispatches workgroups of 8 by 8. The scene is at binding 0, and the result goes to
// binding 1. Both are rgba8.
//
//   Try it:   ./workbook run 20_split_colours
//   Check it: ./workbook check 20_split_colours

// SOLUTION
layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 0, binding = 0, rgba8) readonly uniform image2D scene;
layout(set = 0, binding = 1, rgba8) writeonly uniform image2D result;

vec4 seen(ivec2 at, int aside) {
    return imageLoad(scene, ivec2(clamp(at.x + aside, 0, imageSize(scene).x - 1), at.y));
}

// END
void main() {
    // SOLUTION
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(at, imageSize(scene)))) {
        imageStore(result, at, vec4(seen(at, -5).r, seen(at, 0).g, seen(at, 5).b, 1.0));
    }
    // STARTER
    // // TODO
    // END
}
