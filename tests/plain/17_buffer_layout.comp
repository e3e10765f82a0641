#version 450

struct Body {
    float mass;
    vec3 position;
    float charge;
    float history[2];
};
layout(binding = 0) buffer All {
    Body bodies[];
};
layout(binding = 1) uniform First {
    Body first;
};
layout(push_constant) uniform Factor {
    uint times;
};

void main() {
    Body body = bodies[gl_WorkGroupID.x];
    bodies[gl_WorkGroupID.x] =
        Body(body.mass + times * first.mass, body.position + times * first.position,
             body.charge + times * first.charge,
             float[](body.history[0] + times * first.history[0],
                     body.history[1] + times * first.history[1]));
}
