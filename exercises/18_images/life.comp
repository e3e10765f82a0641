#version 450

// 18_life (build). Write the whole shader: one generation of Conway's Life. A cell is alive if its
// red is above 0.5, and all beyond the picture is dead. Count the living among its eight neighbours.
// It lives in the next generation if that is 3, or if that is 2 and it is alive now.
//
// Store (1, 1, 1, 1) for a cell that lives. One that does not leaves a fading trail: its red is 0, its
// green is 24/255 less than it was, its blue 8/255 less, and its alpha 1.
//
// The frame dispatches workgroups of 8 by 8. This generation is at binding 0, and the next goes to
// binding 1. Both are rgba8.
//
//   Try it:   ./workbook run 18_life - out.png 150
//   Check it: ./workbook check 18_life

void main() {
    // TODO
}
