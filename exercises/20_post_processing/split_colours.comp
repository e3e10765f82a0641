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

void main() {
    // TODO
}
