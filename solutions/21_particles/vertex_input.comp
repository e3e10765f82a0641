#version 450

// The shader of 21_vertex_input. It is complete; the task is in vertex_input.cpp.

layout(local_size_x = 64) in;

struct Particle {
    vec4 position;
    vec4 velocity;
};
layout(set = 0, binding = 0, std430) readonly buffer Before {
    Particle before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer After {
    Particle after[];
};
layout(push_constant) uniform Step {
    float seconds;
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < before.length()) {
        Particle particle = before[i];
        vec3 position = particle.position.xyz;
        particle.velocity.xyz -= seconds * position / (dot(position, position) + 0.1);
        particle.position.xyz += seconds * particle.velocity.xyz;
        after[i] = particle;
    }
}
