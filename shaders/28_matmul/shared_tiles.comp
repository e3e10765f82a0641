#version 450
#extension GL_EXT_control_flow_attributes : require

layout(local_size_x_id = 0, local_size_y_id = 1) in;
const uint side = gl_WorkGroupSize.x;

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

// [main]
shared float a_tile[side][side];
shared float b_tile[side][side];

void main() {
    uint row = gl_GlobalInvocationID.y, column = gl_GlobalInvocationID.x;
    uint y = gl_LocalInvocationID.y, x = gl_LocalInvocationID.x;
    float sum = 0.0;
    for (uint start = 0; start < k; start += side) {
        a_tile[y][x] = row < m && start + x < k ? a[row * a_pitch + start + x] : 0.0;
        b_tile[y][x] = start + y < k && column < n ? b[(start + y) * b_pitch + column] : 0.0;
        barrier();
        [[unroll]] for (uint i = 0; i < side; ++i) {
            sum += a_tile[y][i] * b_tile[i][x];
        }
        barrier();
    }
    if (row < m && column < n) {
        c[row * b_pitch + column] = sum;
    }
}
// [main]
