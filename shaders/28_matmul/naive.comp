#version 450

layout(local_size_x_id = 0, local_size_y_id = 1) in;

layout(set = 0, binding = 0, std430) readonly buffer A {
    float a[];
};
layout(set = 0, binding = 1, std430) readonly buffer B {
    float b[];
};
layout(set = 0, binding = 2, std430) writeonly buffer C {
    float c[];
};
layout(push_constant) uniform Size {
    uint m, n, k;
    uint a_pitch, b_pitch; // From one row to the next. C's is B's.
};

void main() {
    uint row = gl_GlobalInvocationID.y, column = gl_GlobalInvocationID.x;
    if (row < m && column < n) {
        float sum = 0.0;
        for (uint i = 0; i < k; ++i) {
            sum += a[row * a_pitch + i] * b[i * b_pitch + column];
        }
        c[row * b_pitch + column] = sum;
    }
}
