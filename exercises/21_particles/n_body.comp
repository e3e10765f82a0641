#version 450

// 21_n_body (build). Write the whole shader. Every body pulls on every other. The w of its
// position is its mass. With d the vector from this body to another, that other adds to this one's
// acceleration
//
//   its mass * d / (dot(d, d) + 0.01)^1.5
//
// A step is 0.005 s. Change the velocity first, and then move by the new velocity. Keep both w.
//
// Each body is two vec4, a position and a velocity. The last state is at binding 0, and you write
// all of the next to binding 1. The frame dispatches workgroups of 64. The check follows many
// steps, and lets a number be out by 0.002.
//
//   Try it:   ./workbook run 21_n_body
//   Check it: ./workbook check 21_n_body

void main() {
    // TODO
}
