#version 450

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, rgba32f) uniform imageBuffer positions; // A storage texel buffer.
layout(set = 0, binding = 1) uniform samplerBuffer direction;        // A uniform texel buffer.

void main() {
    int i = int(gl_GlobalInvocationID.x);
    if (i < imageSize(positions)) {
        vec4 position = imageLoad(positions, i);
        imageStore(positions, i, position + 0.0001 * texelFetch(direction, 0));
    }
}
