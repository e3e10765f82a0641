#version 450

// 15_port_to_vulkan (build). Port this OpenGL shader. The Vulkan frame binds the input at 0 and
// the output at 1, and pushes `count`, then `places`.
//
//   layout(binding = 3, std430) buffer Input { float before[]; };
//   layout(binding = 4, std430) buffer Output { float after[]; };
//   uniform uint places;
//   uniform uint count;
//
//   void main() {
//       uint i = gl_GlobalInvocationID.x;
//       if (i < count) {
//           after[i] = before[(i + places) % count];
//       }
//   }
//
//   Try it:   ./workbook run 15_port_to_vulkan
//   Check it: ./workbook check 15_port_to_vulkan

layout(local_size_x = 64) in;

// SOLUTION
layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float after[];
};
layout(push_constant) uniform Rotation {
    uint count;
    uint places;
};

// END
void main() {
    // SOLUTION
    uint i = gl_GlobalInvocationID.x;
    if (i < count) {
        after[i] = before[(i + places) % count];
    }
    // STARTER
    // // TODO
    // END
}
