#version 450

layout(local_size_x = 128) in;

layout(constant_id = 0) const uint level = 0;

layout(set = 0, binding = 0, std430) readonly buffer Counts {
    uint counts[3];
};
layout(set = 0, binding = 1, std430) readonly buffer Lists {
    uint lists[];
};
layout(set = 0, binding = 2, std430) writeonly buffer Marks {
    uint marks[]; // One for each object.
};

// [main]
void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < counts[level]) {
        marks[lists[level * marks.length() + i]] = level + 1;
    }
}
// [main]
