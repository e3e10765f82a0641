#version 450

layout(local_size_x = 1) in;
layout(binding = 0, rgba8ui) readonly uniform uimage2D before;
layout(binding = 1, rgba8ui) writeonly uniform uimage2D after;

void main() {
    ivec2 at = ivec2(gl_WorkGroupID.xy);
    imageStore(after, at, imageLoad(before, at) ^ uvec4(255, 255, 255, 0));
}
