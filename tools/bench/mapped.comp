#version 450

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) buffer Numbers {
    uint values[];
};

void main() {
    uint stride = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    for (uint i = gl_GlobalInvocationID.x; i < values.length(); i += stride) {
        values[i] += 1;
    }
}
