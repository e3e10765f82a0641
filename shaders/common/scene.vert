#version 430

// For both APIs. Only glslang defines VULKAN.

struct Corner {
    vec2 position;
    vec4 colour;
};
layout(binding = 0, std140) uniform Corners {
    Corner corners[510];
};

#ifdef VULKAN
#define gl_VertexID gl_VertexIndex
layout(push_constant) uniform Pose {
    vec2 turn_and_squeeze;
};
#else
layout(location = 0) uniform vec2 turn_and_squeeze;
#endif

layout(location = 0) out vec4 colour;

void main() {
    float c = cos(turn_and_squeeze.x);
    float s = sin(turn_and_squeeze.x);
    vec2 turned = mat2(c, s, -s, c) * corners[gl_VertexID].position;
    gl_Position = vec4(turned.x * turn_and_squeeze.y, turned.y, 0.0, 1.0);
    colour = corners[gl_VertexID].colour;
}
