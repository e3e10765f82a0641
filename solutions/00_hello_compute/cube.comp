#version 450

// 00_cube (fill). Make this shader cube each number: 2 becomes 8, and -3 becomes -27.
//
//   Try it:   ./workbook run 00_cube 2 -3
//   Check it: ./workbook check 00_cube

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) buffer Numbers {
    float values[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < values.length()) {
        float x = values[i];
        // SOLUTION
        values[i] = x * x * x;
        // STARTER
        // values[i] = x * x; // TODO: change this line.
        // END
    }
}
