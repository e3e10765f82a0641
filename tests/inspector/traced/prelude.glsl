// Four workgroups of 64 run over buffers of 200 numbers.
#extension GL_KHR_memory_scope_semantics : enable
#extension GL_KHR_shader_subgroup_arithmetic : enable
#extension GL_KHR_shader_subgroup_ballot : enable
#extension GL_EXT_shader_explicit_arithmetic_types : enable
#extension GL_EXT_control_flow_attributes : enable

layout(local_size_x = 64) in;
layout(constant_id = 1) const uint sixty_four = 1; // The pipeline sets it.

layout(binding = 0) readonly buffer In { uint from[]; };   // 1, 2, 3…
layout(binding = 1) buffer Out { uint to[]; };             // Zeros. Binding 3 is the same buffer.
layout(binding = 2) buffer Half { uint half_written[]; };  // The last 100 are new.
layout(binding = 4, r32ui) uniform uimageBuffer texels;    // 1, 2, 3…

#define i gl_GlobalInvocationID.x
#define l gl_LocalInvocationIndex
#define g gl_WorkGroupID.x

shared uint tile[64];

void put(uint value) {
    if (i < 200) {
        to[i] = value;
    }
}
