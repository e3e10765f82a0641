#version 450

// 21_cloth (build). Write the whole shader. The bodies are the knots of a cloth, row by row. A
// knot whose position has a w of 0 is pinned, and stays exactly as it is. Any other accelerates by
// the sum of:
//
//   gravity, (0, -2, 0);
//   drag, -0.5 * its velocity;
//   for each of the up to eight knots around it in the grid, a spring: 20000 * (the distance
//   between them - the spring's own length), towards that knot. That length is 0.04 along a row
//   or a column, and 0.04 * sqrt(2) on a diagonal.
//
// A step is 0.002 s. Change the velocity first, and then move by the new velocity. Keep both w.
//
// Each body is two vec4, a position and a velocity. The last state is at binding 0, and you write
// all of the next to binding 1. The frame dispatches workgroups of 64, and pushes one uint: how
// many bodies are in a row of the grid. The check follows many steps, and lets a number be out by
// 0.002.
//
//   Try it:   ./workbook run 21_cloth
//   Check it: ./workbook check 21_cloth

void main() {
    // TODO
}
