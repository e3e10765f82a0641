#version 450
#extension GL_EXT_control_flow_attributes : require

// A workgroup turns a square. It is as wide as that, and has fewer rows.
layout(local_size_x_id = 0, local_size_y_id = 1) in;
layout(constant_id = 2) const uint padding = 0;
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

shared float tile[side][side + padding];

void main() {
    uvec2 corner = side * gl_WorkGroupID.yx;
    uint lane = gl_LocalInvocationID.x;
    [[unroll]] for (uint i = 0; i < side / rows; ++i) {
        uint line = gl_LocalInvocationID.y + i * rows;
        uvec2 at = corner + uvec2(lane, line);
        tile[line][lane] = at.x < width && at.y < height ? matrix[at.y * width + at.x] : 0.0;
    }
    barrier();
    [[unroll]] for (uint i = 0; i < side / rows; ++i) {
        uint line = gl_LocalInvocationID.y + i * rows;
        uvec2 at = corner + uvec2(line, lane);
        if (at.x < width && at.y < height) {
            turned[at.x * height + at.y] = tile[lane][line];
        }
    }
}
