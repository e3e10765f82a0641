#version 450

// 13_too_large (fix). This shader negates a grid, and works on most desktop GPUs. On many phones,
// its pipeline cannot be made. Make it fit every Vulkan 1.3 device, and keep at least 32
// invocations in a workgroup. The frame reads the size from the compiled shader, so only this file
// changes.
//
//   Try it:   ./workbook run 13_too_large
//   Check it: ./workbook check 13_too_large

layout(local_size_x = 32, local_size_y = 32) in;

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
        after[i] = -before[i];
    }
}
