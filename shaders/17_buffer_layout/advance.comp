#version 450

layout(local_size_x = 64) in;

struct Body {
    float mass;
    vec3 position;
    float charge;
    float history[2];
};

layout(set = 0, binding = 0, std140) uniform Change {
    Body change;
    float times;
};

layout(set = 0, binding = 1, std430) buffer Bodies {
    Body bodies[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < bodies.length()) {
        bodies[i].mass += times * change.mass;
        bodies[i].position += times * change.position;
        bodies[i].charge += times * change.charge;
        bodies[i].history[0] += times * change.history[0];
        bodies[i].history[1] += times * change.history[1];
    }
}
