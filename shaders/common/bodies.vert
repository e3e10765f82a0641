#version 450

layout(location = 0) in vec4 position;
layout(location = 1) in vec4 velocity;

layout(push_constant) uniform View {
    mat4 camera;
    vec2 zoom;
    float radius;
    float hot_speed;
};

layout(location = 0) out vec2 from_centre;
layout(location = 1) out vec3 colour;

void main() {
    from_centre = vec2(gl_VertexIndex % 2, gl_VertexIndex / 2) * 2.0 - 1.0;
    colour = mix(vec3(0.08, 0.25, 0.6), vec3(0.9, 0.45, 0.12),
                 min(length(velocity.xyz) / hot_speed, 1.0));
    gl_Position = camera * vec4(position.xyz, 1.0);
    gl_Position.xy += from_centre * zoom * (radius > 0.0 ? radius : position.w);
}
