#version 450

layout(local_size_x = 16, local_size_y = 4) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) buffer Output {
    float after[];
};
layout(push_constant) uniform Grid {
    uint width;
    uint height;
};

void main() {
    uvec2 cell = gl_GlobalInvocationID.xy;
    if (cell.x < width && cell.y < height) {
        uint i = cell.y * width + cell.x;
        after[i] = before[i] + float(cell.y);
    }
}
