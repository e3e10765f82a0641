#version 450

// The shader of 18_crop. It is complete; the task is in crop.cpp.

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 0, binding = 0, rgba8) uniform image2D picture;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(at, imageSize(picture)))) {
        imageStore(picture, at, imageLoad(picture, at).bgra);
    }
}
