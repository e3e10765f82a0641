#version 450

layout(local_size_x = 64) in;

struct Ball {
    vec2 velocity;
    float mass;
};

layout(set = 0, binding = 0, std430) readonly buffer Input {
    Ball balls[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float results[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < results.length() && i < balls.length()) {
        results[i] = balls[i].mass * balls[i].velocity.x;
    }
}
