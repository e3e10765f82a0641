#version 450

// 11_decode_rgba8 (build). Write the shader. The frame gives it two views, with one texel for each
// pixel:
//
//   binding 0   a uniform texel buffer, R8G8B8A8_UNORM   the pixels
//   binding 1   a storage texel buffer, R32_SFLOAT       for their brightness
//
// Brightness is (0.25 r + 0.5 g + 0.25 b) times alpha, with each channel from 0 to 1. The frame
// dispatches one invocation for each pixel, in workgroups of 64.
//
//   Try it:   ./workbook run 11_decode_rgba8
//   Check it: ./workbook check 11_decode_rgba8

layout(local_size_x = 64) in;

// SOLUTION
layout(set = 0, binding = 0) uniform samplerBuffer pixels;
layout(set = 0, binding = 1, r32f) writeonly uniform imageBuffer brightness;
// STARTER
// // TODO: declare the two texel buffers.
// END

void main() {
    // SOLUTION
    int i = int(gl_GlobalInvocationID.x);
    if (i < textureSize(pixels)) {
        vec4 pixel = texelFetch(pixels, i);
        imageStore(brightness, i, vec4(dot(pixel.rgb, vec3(0.25, 0.5, 0.25)) * pixel.a));
    }
    // STARTER
    // // TODO
    // END
}
