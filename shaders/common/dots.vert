#version 450

layout(set = 0, binding = 0, std430) readonly buffer Dots {
    vec4 dots[];
};
layout(push_constant) uniform Target {
    uvec2 pixels;
};

layout(location = 0) out vec2 from_centre;
layout(location = 1) out vec3 colour;

void main() {
    vec4 own = dots[gl_InstanceIndex];
    from_centre = vec2(gl_VertexIndex % 2, gl_VertexIndex / 2) * 2.0 - 1.0;
    colour = 0.8 * mix(vec3(1.0, 0.6, 0.2), vec3(0.2, 0.5, 1.0), clamp(own.w, 0.0, 1.0));
    gl_Position = vec4((own.xy * pixels.y + 6.0 * from_centre) / pixels, 0.0, 1.0);
}
