#version 450

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 velocity;

layout(push_constant) uniform View {
    mat4 camera;
    float brightness;
};

layout(location = 0) out vec3 colour;

void main() {
    gl_Position = camera * vec4(position, 1.0);
    gl_PointSize = 1.0;
    float heat = smoothstep(0.7, 1.2, length(velocity));
    colour = brightness * mix(vec3(0.2, 0.45, 1.0), vec3(1.0, 0.5, 0.15), heat);
}
