#version 430

// The shader of 20_float_scene. It is complete; the task is in float_scene.cpp.

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0, rgba32f) readonly uniform image2D scene;
layout(binding = 1, rgba32f) writeonly uniform image2D result;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(at, imageSize(scene)))) {
        imageStore(result, at, vec4(1.0 - imageLoad(scene, at).rgb, 1.0));
    }
}
