#version 450

layout(local_size_x = 64) in;

layout(push_constant) uniform Slice {
    uint first;
    uint count;
    uint option;
};
layout(binding = 0, r32ui) uniform uimageBuffer texels;

void main() {
    int i = int(gl_GlobalInvocationID.x);
    if (i < count) {
        imageStore(texels, i, 2 * imageLoad(texels, i));
    }
}
