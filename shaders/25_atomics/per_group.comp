#version 450
#extension GL_EXT_control_flow_attributes : require

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint copies = 1;

layout(set = 0, binding = 0, std430) readonly buffer Bytes {
    uvec4 sixteens[];
};
layout(set = 0, binding = 1, std430) buffer Counts {
    uint counts[256];
};
layout(push_constant) uniform Size {
    uint byte_count;
};

// [count]
shared uint own[256 * copies];

void count(uvec4 sixteen, uint how_many) {
    [[unroll]] for (uint i = 0; i < 16; ++i) {
        uint value = (sixteen[i / 4] >> (8 * (i % 4))) & 255;
        if (i < how_many) {
            atomicAdd(own[value * copies + gl_LocalInvocationID.x % copies], 1);
        }
    }
}
// [count]

// [main]
void main() {
    uint local = gl_LocalInvocationID.x;
    for (uint i = local; i < 256 * copies; i += gl_WorkGroupSize.x) {
        own[i] = 0;
    }
    barrier();
    uint everyone = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    for (uint i = gl_GlobalInvocationID.x; i < byte_count / 16; i += everyone) {
        count(sixteens[i], 16);
    }
    if (gl_GlobalInvocationID.x == 0 && byte_count % 16 != 0) {
        count(sixteens[byte_count / 16], byte_count % 16);
    }
    barrier();
    for (uint bin = local; bin < 256; bin += gl_WorkGroupSize.x) {
        uint sum = 0;
        for (uint copy = 0; copy < copies; ++copy) {
            sum += own[bin * copies + (bin + copy) % copies]; // Each lane starts in its own bank.
        }
        atomicAdd(counts[bin], sum);
    }
}
// [main]
