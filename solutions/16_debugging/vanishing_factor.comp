#version 450
#extension GL_EXT_debug_printf : require

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float after[];
};
layout(push_constant) uniform Grid {
    uint width;
    uint height;
    float factor;
};

void main() {
    uvec2 cell = gl_GlobalInvocationID.xy;
    if (cell.x < width && cell.y < height) {
        uint i = cell.y * width + cell.x;
        after[i] = factor * before[i];
    }
}
