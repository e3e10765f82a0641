#version 450

layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer In {
    uint from[];
};
layout(binding = 1) buffer Out {
    uint to[];
};

void main() {
    to[0] = uint(double(from[0]) * 1.5LF);
}
