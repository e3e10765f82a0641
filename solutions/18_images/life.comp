#version 450

// 18_life (build). Write the whole shader: one generation of Conway's Life. A cell is alive if its
// red is above 0.5, and all beyond the picture is dead. Count the living among its eight neighbours.
// It lives in the next generation if that is 3, or if that is 2 and it is alive now.
//
// Store (1, 1, 1, 1) for a cell that lives. One that does not leaves a fading trail: its red is 0, its
// green is 24/255 less than it was, its blue 8/255 less, and its alpha 1.
//
// The frame dispatches workgroups of 8 by 8. This generation is at binding 0, and the next goes to
// binding 1. Both are rgba8.
//
//   Try it:   ./workbook run 18_life - out.png 150
//   Check it: ./workbook check 18_life

// SOLUTION
layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 0, binding = 0, rgba8) readonly uniform image2D now;
layout(set = 0, binding = 1, rgba8) writeonly uniform image2D next;

bool is_alive(ivec2 at) {
    if (any(lessThan(at, ivec2(0))) || any(greaterThanEqual(at, imageSize(now)))) {
        return false;
    }
    return imageLoad(now, at).r > 0.5;
}

// END
void main() {
    // SOLUTION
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
    // STARTER
    // // TODO
    // END
}
