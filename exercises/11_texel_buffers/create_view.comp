#version 450

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, rg32f) uniform imageBuffer points;

void main() {
    int i = int(gl_GlobalInvocationID.x);
    if (i < imageSize(points)) {
        vec4 point = imageLoad(points, i);
        imageStore(points, i, vec4(-point.y, point.x, 0.0, 0.0));
    }
}
