#version 450

layout(set = 0, binding = 0, std140) uniform Stars {
    vec4 stars[1024];
};
layout(push_constant) uniform Target {
    uvec2 pixels;
};

layout(location = 0) out vec2 from_centre;
layout(location = 1) out vec3 colour;

void main() {
    vec4 star = stars[gl_InstanceIndex];
    // The corners of a square: (-1, -1), (1, -1), (-1, 1) and (1, 1).
    from_centre = vec2(gl_VertexIndex % 2, gl_VertexIndex / 2) * 2.0 - 1.0;
    colour = mix(vec3(1.0, 0.6, 0.2), vec3(0.2, 0.5, 1.0), clamp(star.w, 0.0, 1.0));
    // A star's 1 is half the target's height, and its square is 12 pixels across.
    gl_Position = vec4((star.xy * pixels.y + 12.0 * from_centre) / pixels, 0.0, 1.0);
}
