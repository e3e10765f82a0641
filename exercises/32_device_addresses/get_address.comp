#version 450
#extension GL_EXT_buffer_reference : require

// 32_get_address: the frame. It is complete; the task is in get_address.cpp.

layout(local_size_x = 64) in;

layout(buffer_reference, std430, buffer_reference_align = 4) buffer Floats {
    float at[];
};
layout(push_constant) uniform Job {
    Floats numbers;
    uint count;
};

void main() {
    if (gl_GlobalInvocationID.x < count) {
        numbers.at[gl_GlobalInvocationID.x] *= 2;
    }
}
