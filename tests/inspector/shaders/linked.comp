#version 450
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_buffer_reference : require

// Doubles the value in each of `count` nodes of a list. Its last two words are the first's address.

layout(local_size_x = 64) in;

layout(buffer_reference) buffer Node;
struct Link {
    Node next;
    uvec2 values;
};
layout(buffer_reference, std430) buffer Node {
    Link link;
};
layout(push_constant) uniform Slice {
    uint low;
    uint count;
    uint high;
};

void main() {
    Node node = Node(uvec2(low, high));
    for (uint i = 0; i < count && gl_GlobalInvocationID.x == 0; ++i) {
        Link link = node.link;
        node.link.values.y = 2 * link.values.y;
        node = i % 2 == 0 ? link.next : node.link.next;
    }
}
