#version 450

layout(binding = 0, rgba32f) uniform imageBuffer texels;
layout(push_constant) uniform Amount {
    float amount;
};

void main() {
    int i = int(gl_WorkGroupID.x);
    imageStore(texels, i, imageLoad(texels, i) + amount * vec4(-0.0001, 0.0001, 0.0001, 0.0));
}
