#version 450

layout(local_size_x_id = 0, local_size_y_id = 1) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float after[];
};
layout(push_constant) uniform Size {
    uint width;
    uint height;
};

void main() {
    uvec2 at = gl_GlobalInvocationID.xy;
    if (at.x < width && at.y < height) {
        after[at.y * width + at.x] = 2.0 * before[at.y * width + at.x];
    }
}
