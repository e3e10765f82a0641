#version 450
#extension GL_EXT_debug_printf : require

layout(binding = 0) buffer Degrees {
    float degrees[];
};
layout(push_constant) uniform Watch {
    uint index;
};

void main() {
    uint i = gl_WorkGroupID.x;
    vec2 both = vec2(degrees[i], degrees[i] * 9.0 / 5.0 + 32.0);
    degrees[i] = both.y;
    if (i == index) {
        debugPrintfEXT("watched %v2f at %d", both, int(i));
    }
}
