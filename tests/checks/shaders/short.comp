#version 450

layout(local_size_x = 1) in;

layout(set = 0, binding = 0, std430) buffer Numbers {
    float values[];
};

void main() {
    values[0] = 1.0;
}
