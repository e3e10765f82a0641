#version 450

// The shader of 12_horner. The task is at the top of horner.cpp.

layout(local_size_x = 64) in;

// SOLUTION
layout(set = 0, binding = 0, std430) readonly buffer X {
    float x[];
};
layout(set = 0, binding = 1, std430) buffer Results {
    float results[];
};
layout(push_constant) uniform Step {
    float coefficient;
};

// END
void main() {
    // SOLUTION
    uint i = gl_GlobalInvocationID.x;
    if (i < x.length()) {
        results[i] = results[i] * x[i] + coefficient;
    }
    // STARTER
    // // TODO
    // END
}
