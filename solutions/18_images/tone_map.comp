#version 450

// 18_tone_map (build). Write the whole shader. The picture holds amounts of light, as floats that go
// far above 1. Fit them to a screen, and keep the alpha:
//
//   1. The luminance is 0.2126 r + 0.7152 g + 0.0722 b. Divide r, g and b by 1 + the luminance.
//   2. Encode each as sRGB: 12.92 c if c is at most 0.0031308, and else 1.055 c^(1/2.4) - 0.055.
//
// The frame dispatches workgroups of 8 by 8. The light is at binding 0, in R32G32B32A32_SFLOAT. The
// result goes to binding 1, in R8G8B8A8_UNORM.
//
//   Try it:   ./workbook run 18_tone_map - out.png 12
//   Check it: ./workbook check 18_tone_map

// SOLUTION
layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 0, binding = 0, rgba32f) readonly uniform image2D light;
layout(set = 0, binding = 1, rgba8) writeonly uniform image2D result;

float to_srgb(float c) {
    return c <= 0.0031308 ? 12.92 * c : 1.055 * pow(c, 1.0 / 2.4) - 0.055;
}

// END
void main() {
    // SOLUTION
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(at, imageSize(light)))) {
        return;
    }
    vec4 given = imageLoad(light, at);
    vec3 fitted = given.rgb / (1.0 + dot(given.rgb, vec3(0.2126, 0.7152, 0.0722)));
    imageStore(result, at, vec4(to_srgb(fitted.r), to_srgb(fitted.g), to_srgb(fitted.b), given.a));
    // STARTER
    // // TODO
    // END
}
