#version 450

// 21_n_body (build). Write the whole shader. Every body pulls on every other. The w of its
// position is its mass. With d the vector from this body to another, that other adds to this one's
// acceleration
//
//   its mass * d / (dot(d, d) + 0.01)^1.5
//
// A step is 0.005 s. Change the velocity first, and then move by the new velocity. Keep both w.
//
// Each body is two vec4, a position and a velocity. The last state is at binding 0, and you write
// all of the next to binding 1. The frame dispatches workgroups of 64. The check follows many
// steps, and lets a number be out by 0.002.
//
//   Try it:   ./workbook run 21_n_body
//   Check it: ./workbook check 21_n_body

// SOLUTION
layout(local_size_x = 64) in;

struct Body {
    vec4 position;
    vec4 velocity;
};
layout(set = 0, binding = 0, std430) readonly buffer Before {
    Body before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer After {
    Body after[];
};

// END
void main() {
    // SOLUTION
    int i = int(gl_GlobalInvocationID.x);
    if (i >= before.length()) {
        return;
    }
    Body own = before[i];
    vec3 pull = vec3(0.0);
    for (int j = 0; j < before.length(); ++j) {
        vec4 other = before[j].position;
        vec3 d = other.xyz - own.position.xyz;
        float nearness = inversesqrt(dot(d, d) + 0.01);
        pull += other.w * d * nearness * nearness * nearness;
    }
    own.velocity.xyz += 0.005 * pull;
    own.position.xyz += 0.005 * own.velocity.xyz;
    after[i] = own;
    // STARTER
    // // TODO
    // END
}
