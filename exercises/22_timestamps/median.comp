#version 450

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) writeonly buffer Waves {
    float waves[];
};

// Something to time.
void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < waves.length()) {
        waves[i] = sin(0.001 * i);
    }
}
