#version 450

// 23_window (build). Write the whole shader. Set `after[i]` to the sum of the numbers from `i -
// radius` to `i + radius`, of those that exist. Constant 0 is the size of the workgroup, and
// constant 1 the radius, which may be the larger. The numbers are floats, at bindings 0 and 1.
//
// Budget: a workgroup reads each number that it needs from the buffer once.
//
//   Try it:   ./workbook run 23_window
//   Check it: ./workbook check 23_window

void main() {
    // TODO
}
