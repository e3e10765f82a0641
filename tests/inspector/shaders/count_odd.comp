#version 450

layout(local_size_x = 64) in;

layout(push_constant) uniform Slice {
    uint first;
    uint count;
    uint option;
};
layout(binding = 0) readonly buffer In {
    uint from[];
};
layout(binding = 1) buffer Out {
    uint to[];
};

void main() {
    if (gl_GlobalInvocationID.x < count && from[gl_GlobalInvocationID.x] % 2 == 1) {
        atomicAdd(to[1], 1);
    }
}
