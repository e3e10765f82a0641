#version 450

// 20_split_colours (build). Write the whole shader. A cheap lens bends each colour differently.
// Give each pixel the red of the scene 4.5 pixels to its left, its own green, the blue of the scene
// 4.5 pixels to its right, and an alpha of 1. Use texture(): half way between two pixels, it gives
// their mean.
//
// The frame dispatches workgroups of 8 by 8. The scene is a sampler2D at binding 0, which mixes
// texels and repeats the edge. The result goes to binding 1, which is an rgba8 image.
//
//   Try it:   ./workbook run 20_split_colours
//   Check it: ./workbook check 20_split_colours

// SOLUTION
layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 0, binding = 0) uniform sampler2D scene;
layout(set = 0, binding = 1, rgba8) writeonly uniform image2D result;

vec4 seen(ivec2 at, float aside) {
    vec2 centre = vec2(at) + 0.5;
    return texture(scene, (centre + vec2(aside, 0.0)) / vec2(imageSize(result)));
}

// END
void main() {
    // SOLUTION
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(at, imageSize(result)))) {
        imageStore(result, at, vec4(seen(at, -4.5).r, seen(at, 0.0).g, seen(at, 4.5).b, 1.0));
    }
    // STARTER
    // // TODO
    // END
}
