#version 450

layout(local_size_x = 256) in;

layout(binding = 0) readonly buffer In {
    uint from[];
};
layout(binding = 1) buffer Out {
    uint to[];
};

void main() {
    to[gl_GlobalInvocationID.x] = 1;
}
