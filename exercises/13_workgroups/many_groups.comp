#version 450

// The shader of 13_many_groups. The task is at the top of many_groups.cpp.

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) buffer Elements {
    uint values[];
};

void main() {
    // TODO
}
