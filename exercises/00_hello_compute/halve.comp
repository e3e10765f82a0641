#version 450

// 00_halve (fill). Make this shader halve each number: 2 becomes 1, and -3 becomes -1.5.
//
//   Try it:   ./workbook run 00_halve 2 -3
//   Check it: ./workbook check 00_halve

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) buffer Numbers {
    float values[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < values.length()) {
        float x = values[i];
        values[i] = x * x; // TODO: change this line.
    }
}
