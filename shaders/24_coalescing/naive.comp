#version 450

// A workgroup turns a square. It is as wide as that, and has fewer rows.
layout(local_size_x_id = 0, local_size_y_id = 1) in;
const uint side = gl_WorkGroupSize.x;
const uint rows = gl_WorkGroupSize.y;

layout(set = 0, binding = 0, std430) readonly buffer Matrix {
    float matrix[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Turned {
    float turned[];
};
layout(push_constant) uniform Size {
    uint width;
    uint height;
};

// [main]
void main() {
    uvec2 corner = side * gl_WorkGroupID.yx;
    for (uint line = gl_LocalInvocationID.y; line < side; line += rows) {
        uvec2 at = corner + uvec2(gl_LocalInvocationID.x, line);
        if (at.x < width && at.y < height) {
            turned[at.x * height + at.y] = matrix[at.y * width + at.x];
        }
    }
}
// [main]
