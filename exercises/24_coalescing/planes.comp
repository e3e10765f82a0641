#version 450

// 24_planes (build). Write the whole shader. Binding 0 has three floats for each point: x, y, z, x,
// y, z. Write all the x to binding 1, then all the y, then all the z. The frame dispatches one
// workgroup of 64 for every 64 points.
//
// Budget: one transaction for every 32 numbers that are read or written, and no bank conflicts.
//
//   Try it:   ./workbook run 24_planes
//   Check it: ./workbook check 24_planes

void main() {
    // TODO
}
