#version 450

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) buffer Numbers {
    float values[];
};

layout(push_constant) uniform Thresholds {
    vec4 thresholds[12];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < values.length()) {
        float grade = 0.0;
        for (uint k = 0; k < 12; ++k) {
            grade += values[i] > thresholds[k].x ? 1.0 : 0.0;
        }
        values[i] = grade;
    }
}
