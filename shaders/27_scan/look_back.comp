#version 450
#extension GL_EXT_control_flow_attributes : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_vote : require

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint each = 1;
layout(constant_id = 2) const uint patience = 1000;
const uint tile_size = each * gl_WorkGroupSize.x;

layout(set = 0, binding = 0, std430) readonly buffer Numbers {
    uvec4 fours[];
};
layout(set = 0, binding = 1, std430) writeonly buffer Sums {
    uvec4 sums[];
};
// [notes]
layout(set = 0, binding = 2, std430) buffer Board {
    uint tickets;
    uvec2 notes[];
};

const uint nothing_yet = 0, own_total = 1, running_total = 2;

// Each word of a note has the note's kind, and half of its value.
void post(uint tile, uint kind, uint value) {
    atomicStore(notes[tile].x, kind << 16 | value & 0xFFFF, gl_ScopeDevice, 0, 0);
    atomicStore(notes[tile].y, kind << 16 | value >> 16, gl_ScopeDevice, 0, 0);
}

uvec2 kind_and_value_of(int tile) {
    uint low = atomicLoad(notes[tile].x, gl_ScopeDevice, 0, 0);
    uint high = atomicLoad(notes[tile].y, gl_ScopeDevice, 0, 0);
    return uvec2(low >> 16 == high >> 16 ? low >> 16 : nothing_yet, high << 16 | low & 0xFFFF);
}
// [notes]

// [look-back]
uint add_up(uint tile) {
    uvec4 sum = uvec4(0);
    for (uint i = 0; i < tile_size; ++i) {
        sum += fours[tile * tile_size + i];
    }
    return sum.x + sum.y + sum.z + sum.w;
}

// The total of all the tiles before this one. Each lane of a subgroup asks one of them.
uint look_back(uint tile) {
    uint lane = gl_SubgroupInvocationID;
    uint sum = 0;
    uint last = gl_SubgroupSize;
    for (int other = int(tile - 1 - lane); last == gl_SubgroupSize; other -= int(gl_SubgroupSize)) {
        uvec2 note = uvec2(other < 0 ? running_total : nothing_yet, 0);
        for (uint tries = 0; tries < patience && subgroupAny(note.x == nothing_yet); ++tries) {
            note = other < 0 ? note : kind_and_value_of(other);
        }
        if (note.x == nothing_yet) {
            note = uvec2(own_total, add_up(other));
        }
        last = subgroupMin(note.x == running_total ? lane : gl_SubgroupSize);
        sum += subgroupAdd(lane <= last ? note.y : 0);
    }
    return sum;
}
// [look-back]

shared uint ticket;
shared uint before_tile;
shared uint of_subgroup[gl_WorkGroupSize.x];

void main() {
    // [ticket]
    if (gl_LocalInvocationID.x == 0) {
        ticket = atomicAdd(tickets, 1);
    }
    barrier();
    uint tile = ticket;
    // [ticket]

    uint first =
        tile * tile_size + gl_SubgroupID * gl_SubgroupSize * each + gl_SubgroupInvocationID;
    uvec4 held[each];
    [[unroll]] for (uint k = 0; k < each; ++k) {
        uint i = first + k * gl_SubgroupSize;
        held[k] = i < fours.length() ? fours[i] : uvec4(0);
    }
    uint so_far = 0;
    [[unroll]] for (uint k = 0; k < each; ++k) {
        uvec4 four = held[k];
        four.y += four.x;
        four.z += four.y;
        four.w += four.z;
        held[k] = four + so_far + subgroupExclusiveAdd(four.w);
        so_far += subgroupAdd(four.w);
    }
    if (subgroupElect()) {
        of_subgroup[gl_SubgroupID] = so_far;
    }
    barrier();
    uint before_subgroup = 0;
    for (uint earlier = 0; earlier < gl_SubgroupID; ++earlier) {
        before_subgroup += of_subgroup[earlier];
    }

    // [ask]
    if (gl_SubgroupID == gl_NumSubgroups - 1) {
        uint total = before_subgroup + so_far;
        if (subgroupElect()) {
            post(tile, own_total, total);
        }
        uint before = look_back(tile);
        if (subgroupElect()) {
            post(tile, running_total, before + total);
            before_tile = before;
        }
    }
    barrier();
    // [ask]
    [[unroll]] for (uint k = 0; k < each; ++k) {
        uint i = first + k * gl_SubgroupSize;
        if (i < sums.length()) {
            sums[i] = held[k] + before_subgroup + before_tile;
        }
    }
}
