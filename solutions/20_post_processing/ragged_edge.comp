#version 430

// The shader of 20_ragged_edge. It is complete; the task is in ragged_edge.cpp.

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0, rgba8) readonly uniform image2D scene;
layout(binding = 1, rgba8) writeonly uniform image2D result;

void main() {
    for (int i = 0; i < 4; ++i) {
        ivec2 at = 2 * ivec2(gl_GlobalInvocationID.xy) + ivec2(i % 2, i / 2);
        if (all(lessThan(at, imageSize(scene)))) {
            imageStore(result, at, vec4(1.0 - imageLoad(scene, at).rgb, 1.0));
        }
    }
}
