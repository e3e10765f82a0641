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

void main() {
    // TODO
}
