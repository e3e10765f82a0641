#version 430

// One triangle that covers the frame, with its corners at (-1, -1), (3, -1) and (-1, 3).

layout(location = 0) out vec2 place; // (0, 0) at the top left, and (1, 1) at the bottom right.

void main() {
#ifdef VULKAN
    place = 2.0 * vec2(gl_VertexIndex % 2, gl_VertexIndex / 2);
    gl_Position = vec4(2.0 * place - 1.0, 0.0, 1.0);
#else // In OpenGL, y points up.
    place = 2.0 * vec2(gl_VertexID % 2, gl_VertexID / 2);
    gl_Position = vec4(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.0, 1.0);
#endif
}
