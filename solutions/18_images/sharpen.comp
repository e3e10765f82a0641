#version 450

// 18_sharpen (build). Write the whole shader. To sharpen is to exaggerate how a texel differs from
// its neighbours. For each of the four beside it (left, right, above and below), add to its colour
// its own colour minus that neighbour's. A neighbour that would be outside the picture adds nothing.
// Keep the alpha.
//
// The frame dispatches workgroups of 8 by 8. The picture is at binding 0, and the result goes to
// binding 1. Both are rgba8.
//
//   Try it:   ./workbook run 18_sharpen
//   Check it: ./workbook check 18_sharpen

// SOLUTION
layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 0, binding = 0, rgba8) readonly uniform image2D picture;
layout(set = 0, binding = 1, rgba8) writeonly uniform image2D result;

const ivec2 sides[4] = {ivec2(-1, 0), ivec2(1, 0), ivec2(0, -1), ivec2(0, 1)};

bool is_inside(ivec2 at) {
    return all(greaterThanEqual(at, ivec2(0))) && all(lessThan(at, imageSize(picture)));
}

// END
void main() {
    // SOLUTION
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (!is_inside(at)) {
        return;
    }
    vec4 own = imageLoad(picture, at);
    vec3 colour = own.rgb;
    for (int i = 0; i < 4; ++i) {
        if (is_inside(at + sides[i])) {
            colour += own.rgb - imageLoad(picture, at + sides[i]).rgb;
        }
    }
    imageStore(result, at, vec4(colour, own.a)); // The store clamps to 0 and 1.
    // STARTER
    // // TODO
    // END
}
