#version 450

// Over 8 KiB of SPIR-V, for loaders with a small array of a fixed size.

layout(local_size_x = 1) in;

layout(set = 0, binding = 0, std430) buffer Numbers {
    float values[];
};

#define TWICE(statement) statement statement

void main() {
    TWICE(TWICE(TWICE(TWICE(TWICE(TWICE(TWICE(values[0] = values[0] * 0.5 + 1.0;)))))))
}
