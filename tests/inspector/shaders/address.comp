#version 450
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_buffer_reference : require

layout(local_size_x = 64) in;

layout(constant_id = 0) const uint sharers = 1; // How many invocations double each word.

layout(push_constant) uniform Slice {
    uint low;
    uint count;
    uint high;
};
layout(buffer_reference, buffer_reference_align = 4) buffer Words {
    uint words[];
};

void main() {
    if (gl_GlobalInvocationID.x < count) {
        Words(uvec2(low, high)).words[gl_GlobalInvocationID.x / sharers] *= 2;
    }
}
