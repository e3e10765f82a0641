#version 450

layout(local_size_x = 64) in;

// x, y, radians a second, and a hue.
layout(set = 0, binding = 0, rgba32f) uniform imageBuffer stars;

layout(push_constant) uniform Step {
    float seconds;
};

void main() {
    int i = int(gl_GlobalInvocationID.x);
    if (i < imageSize(stars)) {
        vec4 star = imageLoad(stars, i);
        // Vulkan lets sin and cos be rough, so they give only the direction, and the radius is kept.
        float angle = star.z * seconds;
        vec2 turn = normalize(vec2(cos(angle), sin(angle)));
        star.xy = star.x * turn + star.y * vec2(-turn.y, turn.x);
        imageStore(stars, i, star);
    }
}
