#version 450

// The shader of 18_discarded. It is complete; the task is in discarded.cpp.

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 0, binding = 0, rgba8) uniform image2D picture;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(at, imageSize(picture)))) {
        vec4 colour = imageLoad(picture, at);
        imageStore(picture, at, vec4(round(colour.rgb * 3.0) / 3.0, colour.a));
    }
}
