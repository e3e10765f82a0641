#version 450

// 11_index_doubled (fix). Each point is two floats, and the shader should give every point a
// quarter turn. It was ported from one that used a plain array of floats, and it misses half of
// them.
//
//   Try it:   ./workbook run 11_index_doubled
//   Check it: ./workbook check 11_index_doubled

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, rg32f) uniform imageBuffer points;

void main() {
    // SOLUTION
    int i = int(gl_GlobalInvocationID.x);
    // STARTER
    // int i = 2 * int(gl_GlobalInvocationID.x); // Two floats to a point.
    // END
    if (i < imageSize(points)) {
        vec4 point = imageLoad(points, i);
        imageStore(points, i, vec4(-point.y, point.x, 0.0, 0.0));
    }
}
