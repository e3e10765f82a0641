#version 450

// The shader of 06_submit_again. The task is at the top of submit_again.cpp.

layout(local_size_x = 64) in;

// SOLUTION
layout(set = 0, binding = 0, std430) buffer Numbers {
    float values[];
};

// END
void main() {
    // SOLUTION
    uint i = gl_GlobalInvocationID.x;
    if (i < values.length()) {
        values[i] = 2.0 * values[i] + 1.0;
    }
    // STARTER
    // // TODO
    // END
}
