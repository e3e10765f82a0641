#version 450

// The shader of 08_saxpy. The task is at the top of saxpy.cpp.

void main() {
    // TODO
}
