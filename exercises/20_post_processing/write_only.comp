#version 430

// The shader of 20_write_only. It is complete; the task is in write_only.cpp.

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0, rgba8) uniform image2D scene;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(at, imageSize(scene)))) {
        imageStore(scene, at, vec4(1.0 - imageLoad(scene, at).rgb, 1.0));
    }
}
