#version 450

// The shader of 06_submit_again. The task is at the top of submit_again.cpp.

layout(local_size_x = 64) in;

void main() {
    // TODO
}
