#version 450

// 21_spheres (build). Write the whole shader. The bodies are spheres in a box that goes from -1 to
// 1 on each axis. The w of a position is the radius. Gravity is (0, -3, 0). Whatever a sphere
// overlaps, another sphere or one of the six walls, adds to its acceleration
//
//   4000 * overlap * (1 - 0.3 * dot(v, n)) * n
//
// where n is the unit vector away from that thing, and v is the sphere's velocity less that
// thing's. A step is 0.002 s. Change the velocity first, and then move by the new velocity. Keep
// both w.
//
// Each body is two vec4, a position and a velocity. The last state is at binding 0, and you write
// all of the next to binding 1. The frame dispatches workgroups of 64. The check follows many
// steps, and lets a number be out by 0.002.
//
//   Try it:   ./workbook run 21_spheres
//   Check it: ./workbook check 21_spheres

void main() {
    // TODO
}
