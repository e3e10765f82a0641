#version 450

// The shader of 19_too_late. It is complete; the task is in too_late.cpp.

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) buffer Stars {
    vec4 stars[];
};
layout(push_constant) uniform Step {
    float seconds;
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < stars.length()) {
        float angle = stars[i].z * seconds;
        vec2 turn = normalize(vec2(cos(angle), sin(angle)));
        stars[i].xy = stars[i].x * turn + stars[i].y * vec2(-turn.y, turn.x);
    }
}
