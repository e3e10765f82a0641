#version 450

// The shader of 08_saxpy. The task is at the top of saxpy.cpp.

// SOLUTION
layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) readonly buffer Scale {
    float a;
};
layout(set = 0, binding = 1, std430) readonly buffer X {
    float x[];
};
layout(set = 0, binding = 2, std430) buffer Y {
    float y[];
};

// END
void main() {
    // SOLUTION
    uint i = gl_GlobalInvocationID.x;
    if (i < y.length()) {
        y[i] = a * x[i] + y[i];
    }
    // STARTER
    // // TODO
    // END
}
