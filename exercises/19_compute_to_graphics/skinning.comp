#version 450

// 19_skinning (build). Write the whole shader. An arm has four bones, and each frame the CPU gives
// each bone a matrix that takes a point from where it rests to where that bone would carry it. A
// vertex of the skin follows several bones at once: it ends at the sum, over the four, of its
// weight for that bone times where that bone would carry it. Keep its hue.
//
// The frame dispatches workgroups of 64, with these bindings:
//
//   0  A storage buffer of vertices. Each is a vec4 (x, y, z, hue), then a vec4 of weights.
//   1  A uniform buffer of four mat4.
//   2  A storage buffer for the results, a vec4 (x, y, z, hue) for each vertex.
//
//   Try it:   ./workbook run 19_skinning
//   Check it: ./workbook check 19_skinning

void main() {
    // TODO
}
