#version 450

// 11_past_the_end (fix). This shader gives every point a quarter turn, and the numbers are right
// on lavapipe and on most graphics cards. It was ported from OpenGL, where it was right by rule.
// Make it so in Vulkan.
//
//   Try it:   ./workbook run 11_past_the_end
//   Check it: ./workbook check 11_past_the_end

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, rg32f) uniform imageBuffer points;

void main() {
    int i = int(gl_GlobalInvocationID.x);
    vec4 point = imageLoad(points, i);
    imageStore(points, i, vec4(-point.y, point.x, 0.0, 0.0));
}
