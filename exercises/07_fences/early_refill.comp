#version 450

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    float inputs[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float outputs[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < outputs.length()) {
        outputs[i] = 3.0 * inputs[i];
    }
}
