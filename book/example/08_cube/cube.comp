#version 450

// 08_cube (fill). Replace each number by its cube.
//
//   Try it:   ./workbook run 08_cube
//   Check it: ./workbook check 08_cube

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) buffer Numbers {
    float numbers[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    // SOLUTION
    if (i < numbers.length()) {
        numbers[i] = numbers[i] * numbers[i] * numbers[i];
    }
    // STARTER
    // // TODO
    // END
}
