#version 430

// 15_block_layout (fix). This shader moves each particle 0.01 along x, and the numbers are right
// on this driver. Another driver is free to look for the particles at other offsets. Give the
// block the layout that it would have in Vulkan.
//
//   Try it:   ./workbook run 15_block_layout
//   Check it: ./workbook check 15_block_layout

layout(local_size_x = 64) in;

// SOLUTION
layout(binding = 0, std430) buffer Particles {
    vec4 particles[];
};
// STARTER
// layout(binding = 0) buffer Particles {
//     vec4 particles[];
// };
// END

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < particles.length()) {
        particles[i].x += 0.01;
    }
}
