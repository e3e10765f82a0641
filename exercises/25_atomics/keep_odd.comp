#version 450

// 25_keep_odd (build). Write the whole shader. Binding 0 has whole numbers, as uint. Binding 1 has
// a uint that starts at 0, and then room for as many numbers again. Put each odd number in that
// room, with no gaps and in any order, and leave their count in the uint. The frame dispatches
// workgroups of 128, with an invocation for each number, and sorts what you keep.
//
//   Try it:   ./workbook run 25_keep_odd
//   Check it: ./workbook check 25_keep_odd

void main() {
    // TODO
}
