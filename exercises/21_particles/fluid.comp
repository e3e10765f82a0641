#version 450

// 21_fluid (build). Write the whole shader. The bodies are the cells of a shallow pool, row by
// row. A cell's position.y is the height of its water. Its velocity.x is the flow from it to the
// next cell in its row, and its velocity.z the flow to the cell in the next row. In a step:
//
//   each flow becomes 0.99 * (the flow + 0.1 * (this cell's height - that other's)), or 0 where
//   there is no such other;
//   then each height gains the new flows into the cell, and loses the new flows out of it.
//
// The flows into a cell belong to its neighbours, whose results you cannot read in the same
// dispatch. Keep the other five numbers.
//
// Each body is two vec4, a position and a velocity. The last state is at binding 0, and you write
// all of the next to binding 1. The frame dispatches workgroups of 64, and pushes one uint: how
// many bodies are in a row of the grid. The check follows many steps, and lets a number be out by
// 0.002.
//
//   Try it:   ./workbook run 21_fluid
//   Check it: ./workbook check 21_fluid

void main() {
    // TODO
}
