#version 450

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, rgba32f) uniform imageBuffer positions;

layout(push_constant) uniform Motion {
    vec4 velocity; // Bytes 0 to 15.
    float seconds; // Bytes 16 to 19.
};

void main() {
    int i = int(gl_GlobalInvocationID.x);
    if (i < imageSize(positions)) {
        imageStore(positions, i, imageLoad(positions, i) + seconds * velocity);
    }
}
