#version 450

// The shader of 12_horner. The task is at the top of horner.cpp.

layout(local_size_x = 64) in;

void main() {
    // TODO
}
