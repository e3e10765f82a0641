#version 450

// 11_wrong_format (fix). This shader halves colours. It gives the right numbers on some drivers
// and rubbish on others. Compare it with the view that wrong_format.cpp makes.
//
//   Try it:   ./workbook run 11_wrong_format
//   Check it: ./workbook check 11_wrong_format

layout(local_size_x = 64) in;

// SOLUTION
layout(set = 0, binding = 0, rgba32f) uniform imageBuffer colours;
// STARTER
// layout(set = 0, binding = 0, rgba8) uniform imageBuffer colours;
// END

void main() {
    int i = int(gl_GlobalInvocationID.x);
    if (i < imageSize(colours)) {
        imageStore(colours, i, 0.5 * imageLoad(colours, i));
    }
}
