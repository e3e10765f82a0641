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

void main() {
    // TODO
}
