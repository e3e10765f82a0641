#version 450

// 21_cloth (build). Write the whole shader. The bodies are the knots of a cloth, row by row. A
// knot whose position has a w of 0 is pinned, and stays exactly as it is. Any other accelerates by
// the sum of:
//
//   gravity, (0, -2, 0);
//   drag, -0.5 * its velocity;
//   for each of the up to eight knots around it in the grid, a spring: 20000 * (the distance
//   between them - the spring's own length), towards that knot. That length is 0.04 along a row
//   or a column, and 0.04 * sqrt(2) on a diagonal.
//
// A step is 0.002 s. Change the velocity first, and then move by the new velocity. Keep both w.
//
// Each body is two vec4, a position and a velocity. The last state is at binding 0, and you write
// all of the next to binding 1. The frame dispatches workgroups of 64, and pushes one uint: how
// many bodies are in a row of the grid. The check follows many steps, and lets a number be out by
// 0.002.
//
//   Try it:   ./workbook run 21_cloth
//   Check it: ./workbook check 21_cloth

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
layout(push_constant) uniform Grid {
    int width;
};

// END
void main() {
    // SOLUTION
    int i = int(gl_GlobalInvocationID.x);
    if (i >= before.length()) {
        return;
    }
    Body own = before[i];
    ivec2 size = ivec2(width, before.length() / width);
    vec3 force = vec3(0.0, -2.0, 0.0) - 0.5 * own.velocity.xyz;
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            ivec2 other = ivec2(i % width + x, i / width + y);
            if ((x != 0 || y != 0) && all(greaterThanEqual(other, ivec2(0))) &&
                all(lessThan(other, size))) {
                vec3 towards = before[other.y * width + other.x].position.xyz - own.position.xyz;
                force +=
                    20000.0 * (length(towards) - 0.04 * length(vec2(x, y))) * normalize(towards);
            }
        }
    }
    if (own.position.w != 0.0) {
        own.velocity.xyz += 0.002 * force;
        own.position.xyz += 0.002 * own.velocity.xyz;
    }
    after[i] = own;
    // STARTER
    // // TODO
    // END
}
