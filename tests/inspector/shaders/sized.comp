#version 450

layout(local_size_x_id = 0, local_size_y_id = 1) in;

layout(constant_id = 2) const uint tile_size = 1;
shared uint tile[tile_size];
layout(binding = 0) readonly buffer In {
    uint from[];
};
layout(binding = 1) buffer Out {
    uint to[];
};

void main() {
    atomicExchange(tile[0], from[0]);
    barrier();
    atomicExchange(to[0], tile[0]);
}
