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

void main() {
    // TODO
}
