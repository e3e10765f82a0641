#version 450

// 18_blur (build). Write the whole shader. Replace each colour by a weighted mean of the 5 by 5
// texels around it, and keep its alpha. Along each axis the weights are 1, 4, 6, 4, 1, and a texel's
// weight is the product of its two. Where a neighbour would be outside the picture, take the nearest
// texel that is inside.
//
// The frame dispatches workgroups of 8 by 8. The picture is at binding 0, and the result goes to
// binding 1. Both are rgba8.
//
//   Try it:   ./workbook run 18_blur
//   Check it: ./workbook check 18_blur

// SOLUTION
layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 0, binding = 0, rgba8) readonly uniform image2D picture;
layout(set = 0, binding = 1, rgba8) writeonly uniform image2D result;

const float weights[5] = {1.0, 4.0, 6.0, 4.0, 1.0};

// END
void main() {
    // SOLUTION
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    ivec2 last = imageSize(picture) - 1;
    if (any(greaterThan(at, last))) {
        return;
    }
    vec3 sum = vec3(0.0);
    for (int y = 0; y < 5; ++y) {
        for (int x = 0; x < 5; ++x) {
            ivec2 near = clamp(at + ivec2(x, y) - 2, ivec2(0), last);
            sum += weights[x] * weights[y] * imageLoad(picture, near).rgb;
        }
    }
    imageStore(result, at, vec4(sum / 256.0, imageLoad(picture, at).a));
    // STARTER
    // // TODO
    // END
}
