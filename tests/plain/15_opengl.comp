#version 430

layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Input {
    float a[];
};
layout(std430, binding = 1) buffer Output {
    float results[];
};

void main() {
    uint i = gl_WorkGroupID.x;
    uint count = gl_NumWorkGroups.x;
    results[i] = a[i] + a[count - 1 - i];
    results[count + i] = (a[i] + a[max(i, 1u) - 1]) / 2.0;
    for (uint k = 0; k < 4; ++k) {
        results[2 * count + 4 * i + k] = vec4(a[i] + 0.01, 0.0, 0.0, 1.0)[k];
    }
}
