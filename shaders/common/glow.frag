#version 450

layout(location = 0) in vec2 from_centre;
layout(location = 1) in vec3 colour;
layout(location = 0) out vec4 pixel;

void main() {
    pixel = vec4(colour * sqrt(max(1.0 - dot(from_centre, from_centre), 0.0)), 1.0);
}
