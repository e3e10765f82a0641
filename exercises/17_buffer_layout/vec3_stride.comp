#version 450

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) readonly buffer Input {
    vec3 points[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Output {
    float results[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < results.length() && i < points.length()) {
        results[i] = dot(points[i], vec3(1.0, 2.0, 3.0));
    }
}
