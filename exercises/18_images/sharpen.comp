#version 450

// 18_sharpen (build). Write the whole shader. To sharpen is to exaggerate how a texel differs from
// its neighbours. For each of the four beside it (left, right, above and below), add to its colour
// its own colour minus that neighbour's. A neighbour that would be outside the picture adds nothing.
// Keep the alpha.
//
// The frame dispatches workgroups of 8 by 8. The picture is at binding 0, and the result goes to
// binding 1. Both are rgba8.
//
// Budget: three loads from the picture for each texel, where the plain way takes five. Let each
// workgroup load what it needs into shared memory, together.
//
//   Try it:   ./workbook run 18_sharpen
//   Check it: ./workbook check 18_sharpen

void main() {
    // TODO
}
