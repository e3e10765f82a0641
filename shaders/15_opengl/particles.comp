#version 430

layout(local_size_x = 64) in;

struct Particle {
    float x, y, z, mass;
};

layout(binding = 0, std430) buffer Particles {
    Particle particles[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < particles.length()) {
        particles[i].x += 0.01;
    }
}
