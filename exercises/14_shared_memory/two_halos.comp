#version 450

// 14_two_halos (fill). Set each element to the sum of its number and the numbers on either side,
// across the whole list. Beyond the ends of the list, a number counts as 100. The last two lines
// are given. Fill the tile so that they are right.
//
// Budget: 66 reads of a buffer for each workgroup.
//
//   Try it:   ./workbook run 14_two_halos
//   Check it: ./workbook check 14_two_halos

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float before[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float after[];
};

shared float tile[1 + 64 + 1];

float number_at(int i) {
    if (i < 0 || i >= before.length()) {
        return 100.0;
    }
    return before[i];
}

void main() {
    uint i = gl_GlobalInvocationID.x;
    uint local = gl_LocalInvocationID.x;

    // TODO

    if (i < before.length()) {
        after[i] = tile[local] + tile[1 + local] + tile[2 + local];
    }
}
