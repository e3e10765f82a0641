#version 450

layout(local_size_x = 1) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float inputs[];
};
layout(set = 0, binding = 2, std430) writeonly buffer Output {
    float outputs[];
};

void main() {
    outputs[0] = inputs[0];
}
