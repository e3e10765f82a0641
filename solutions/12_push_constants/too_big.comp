#version 450

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) buffer Numbers {
    float values[];
};

layout(push_constant) uniform Offsets {
    // SOLUTION
    float offsets[12];
    // STARTER
    // vec4 offsets[12];
    // END
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < values.length()) {
        // SOLUTION
        for (uint k = 0; k < 12; ++k) { // An index must be the same in every invocation.
            values[i] += i % 12 == k ? offsets[k] : 0.0;
        }
        // STARTER
        // for (uint k = 0; k < 12; ++k) { // An index must be the same in every invocation.
        //     values[i] += i % 12 == k ? offsets[k].x : 0.0;
        // }
        // END
    }
}
