#version 450

layout(binding = 0) buffer Halves {
    float values[];
};
layout(push_constant) uniform Pass {
    uint pass;
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    uint count = gl_NumWorkGroups.x;
    if (pass == 0) {
        values[count + i] = values[i] * values[i];
    } else {
        values[i] = values[count + i] + values[count + (i + 1) % count];
    }
}
