#version 450

// 21_spheres (build). Write the whole shader. The bodies are spheres in a box that goes from -1 to
// 1 on each axis. The w of a position is the radius. Gravity is (0, -3, 0). Whatever a sphere
// overlaps, another sphere or one of the six walls, adds to its acceleration
//
//   4000 * overlap * (1 - 0.3 * dot(v, n)) * n
//
// where n is the unit vector away from that thing, and v is the sphere's velocity less that
// thing's. A step is 0.002 s. Change the velocity first, and then move by the new velocity. Keep
// both w.
//
// Each body is two vec4, a position and a velocity. The last state is at binding 0, and you write
// all of the next to binding 1. The frame dispatches workgroups of 64. The check follows many
// steps, and lets a number be out by 0.002.
//
//   Try it:   ./workbook run 21_spheres
//   Check it: ./workbook check 21_spheres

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

vec3 push_from(vec3 n, float overlap, vec3 v) {
    return 4000.0 * max(overlap, 0.0) * (1.0 - 0.3 * dot(v, n)) * n;
}

// END
void main() {
    // SOLUTION
    int i = int(gl_GlobalInvocationID.x);
    if (i >= before.length()) {
        return;
    }
    Body own = before[i];
    vec3 force = vec3(0.0, -3.0, 0.0);
    for (int j = 0; j < before.length(); ++j) {
        vec3 apart = own.position.xyz - before[j].position.xyz;
        float overlap = own.position.w + before[j].position.w - length(apart);
        if (j != i && overlap > 0.0) {
            force +=
                push_from(normalize(apart), overlap, own.velocity.xyz - before[j].velocity.xyz);
        }
    }
    for (int wall = 0; wall < 6; ++wall) {
        vec3 n = vec3(0.0);
        n[wall / 2] = wall % 2 == 0 ? 1.0 : -1.0;
        force += push_from(n, own.position.w - 1.0 - dot(own.position.xyz, n), own.velocity.xyz);
    }
    own.velocity.xyz += 0.002 * force;
    own.position.xyz += 0.002 * own.velocity.xyz;
    after[i] = own;
    // STARTER
    // // TODO
    // END
}
