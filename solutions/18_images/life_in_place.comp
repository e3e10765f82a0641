#version 450

// The shader of 18_life_in_place. It is complete; the task is in life_in_place.cpp.

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 0, binding = 0, rgba8) readonly uniform image2D now;
layout(set = 0, binding = 1, rgba8) writeonly uniform image2D next;

bool is_alive(ivec2 at) {
    if (any(lessThan(at, ivec2(0))) || any(greaterThanEqual(at, imageSize(now)))) {
        return false;
    }
    return imageLoad(now, at).r > 0.5;
}

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(at, imageSize(now)))) {
        return;
    }
    int around = 0;
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            around += int((x != 0 || y != 0) && is_alive(at + ivec2(x, y)));
        }
    }
    vec4 own = imageLoad(now, at);
    bool lives = around == 3 || (around == 2 && own.r > 0.5);
    vec4 trail = vec4(0.0, own.gb - vec2(24.0, 8.0) / 255.0, 1.0);
    imageStore(next, at, lives ? vec4(1.0) : trail);
}
