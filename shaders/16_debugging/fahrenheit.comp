#version 450
#extension GL_EXT_debug_printf : require

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) buffer Temperatures {
    float degrees[];
};

layout(push_constant) uniform Debugging {
    uint watched;
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < degrees.length()) {
        float celsius = degrees[i];
        float fahrenheit = celsius * 1.8 + 32.0;
        if (i == watched) {
            debugPrintfEXT("invocation %u turns %f into %f", i, celsius, fahrenheit);
        }
        degrees[i] = fahrenheit;
    }
}
