#version 450

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) buffer Points {
    float xyz[];
};

layout(push_constant) uniform Transform {
    float scale;
    vec3 shift;
    bool is_mirrored;
    mat3 matrix;
};

void main() {
    uint at = 3 * gl_GlobalInvocationID.x;
    if (at < xyz.length()) {
        vec3 point = scale * (matrix * vec3(xyz[at], xyz[at + 1], xyz[at + 2])) + shift;
        xyz[at] = is_mirrored ? -point.x : point.x;
        xyz[at + 1] = point.y;
        xyz[at + 2] = point.z;
    }
}
