#version 450
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_buffer_reference : require

layout(local_size_x = 64) in;

layout(push_constant) uniform Slice {
    uint first;
    uint count;
    uint option;
};
layout(buffer_reference, buffer_reference_align = 4) buffer Words {
    uint words[];
};

void main() {
    if (gl_GlobalInvocationID.x < count) {
        Words(uvec2(first, option)).words[gl_GlobalInvocationID.x] *= 2;
    }
}
