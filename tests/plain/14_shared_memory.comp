#version 450

layout(local_size_x = 64) in;
layout(binding = 0) buffer Input {
    float numbers[];
};
layout(binding = 1) buffer Output {
    float both[];
};
layout(push_constant) uniform Size {
    uint count;
};
shared float tile[64];

float left_of(uint local) {
    return tile[max(local, 1) - 1];
}

void main() {
    uint i = gl_GlobalInvocationID.x;
    uint local = gl_LocalInvocationIndex;
    float own = numbers[min(i, count - 1)];
    tile[local] = own;
    barrier();
    if (i < count) {
        float within = (own + left_of(local)) / 2.0;
        both[i] = within;
        both[count + i] = local == 0 && i > 0 ? (own + numbers[i - 1]) / 2.0 : within;
    }
}
