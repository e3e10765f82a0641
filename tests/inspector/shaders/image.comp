#version 450

layout(local_size_x = 64) in;

layout(push_constant) uniform Slice {
    uint first;
    uint count;
    uint option; // How many columns to the right each texel is taken from.
};
layout(binding = 0, r32ui) readonly uniform uimage2D source;
layout(binding = 1, r32ui) writeonly uniform uimage2D result;

void main() {
    uint i = gl_GlobalInvocationID.x;
    uint width = imageSize(source).x;
    if (i < count) {
        imageStore(result, ivec2(i % width, i / width),
                   2 * imageLoad(source, ivec2((i + option) % width, i / width)));
    }
}
