#version 450

// 14_left_neighbour (fix). Each number should be averaged with its left neighbour in the
// workgroup, and the first of each group left as it is. `run` prints the right numbers, and
// validation is silent. Check it, and open the picture that the verdict names.
//
// Budget: one read of a buffer for each invocation.
//
//   Try it:   ./workbook run 14_left_neighbour
//   Check it: ./workbook check 14_left_neighbour

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float after[];
};

shared float tile[64];

void main() {
    uint i = gl_GlobalInvocationID.x;
    uint local = gl_LocalInvocationID.x;
    bool has_number = i < before.length();

    float value = has_number ? before[i] : 0.0;
    tile[local] = value;
    float left = local > 0 ? tile[local - 1] : value;
    if (has_number) {
        after[i] = 0.5 * (left + value);
    }
}
