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
    if (gl_GlobalInvocationID.x >= count) {
        return;
    }
    uint i = first + gl_GlobalInvocationID.x;
    uint sum = 2 * from[i];
    if (option != 0) {
        sum += to[i];
    }
    to[i] = sum;
}
