#version 450

layout(location = 0) in vec2 from_centre;
layout(location = 1) in vec3 colour;
layout(location = 0) out vec4 pixel;

void main() {
    float nearness = max(1.0 - length(from_centre), 0.0);
    pixel = vec4(colour * nearness * nearness, 1.0);
}
