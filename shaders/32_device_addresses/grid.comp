#version 450
// [types]
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require

layout(buffer_reference, std430, buffer_reference_align = 16) buffer Points {
    vec4 at[];
};
layout(buffer_reference, std430, buffer_reference_align = 4) buffer Words {
    uint at[];
};

struct Bucket {
    Points points; // A pointer, kept in a buffer.
    uint size;
    uint filled;
};
layout(buffer_reference, std430, buffer_reference_align = 16) buffer Table {
    uint taken; // How much of `sorted` the buckets have claimed.
    Bucket at[];
};

layout(push_constant) uniform Grid {
    Points points;
    Points sorted;
    Table table;
    Words neighbours;
    uint count;
    uint buckets; // A power of two.
};
// [types]

layout(local_size_x = 128) in;

layout(constant_id = 0) const uint pass = 0;

// [hash]
ivec3 cell_of(vec4 point) {
    return ivec3(floor(point.xyz));
}

uint bucket_of(ivec3 cell) {
    uvec3 mixed = uvec3(cell) * uvec3(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du);
    uint hash = mixed.x + mixed.y + mixed.z;
    return (hash ^ hash >> 15) & (buckets - 1);
}
// [hash]

// [advance]
Points advance(Points from, uint by) {
    uvec2 address = uvec2(from);
    uint carry;
    address.x = uaddCarry(address.x, 16 * by, carry);
    return Points(uvec2(address.x, address.y + carry));
}
// [advance]

// [build]
void count_point(uint i) {
    atomicAdd(table.at[bucket_of(cell_of(points.at[i]))].size, 1);
}

void claim_room(uint b) {
    uint size = table.at[b].size;
    if (size > 0) {
        table.at[b].points = advance(sorted, atomicAdd(table.taken, size));
    }
}

void place_point(uint i) {
    vec4 point = points.at[i];
    uint b = bucket_of(cell_of(point));
    Points own = table.at[b].points;
    own.at[atomicAdd(table.at[b].filled, 1)] = point;
}
// [build]

// [search]
void search_around(uint i) {
    vec4 point = points.at[i];
    uint found = 0;
    for (int near = 0; near < 27; ++near) {
        ivec3 cell = cell_of(point) + ivec3(near % 3, near / 3 % 3, near / 9) - 1;
        Bucket bucket = table.at[bucket_of(cell)];
        for (uint j = 0; j < bucket.size; ++j) {
            vec4 other = bucket.points.at[j];
            vec3 gap = other.xyz - point.xyz;
            if (cell_of(other) == cell && dot(gap, gap) <= 1) {
                ++found;
            }
        }
    }
    neighbours.at[i] = found - 1; // It has found itself too.
}
// [search]

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= (pass == 1 ? buckets : count)) {
        return;
    }
    if (pass == 0) {
        count_point(i);
    } else if (pass == 1) {
        claim_room(i);
    } else if (pass == 2) {
        place_point(i);
    } else {
        search_around(i);
    }
}
