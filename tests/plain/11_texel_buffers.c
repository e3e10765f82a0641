// All the steps are one dispatch, with one invocation a workgroup, on mapped memory.

#include "more.h"

int main(int argc, char** argv) {
    const float steps = argc > 1 ? strtof(argv[1], NULL) : 1;
    move_texels(argv[0], "11_texel_buffers.spv", argc > 2 ? argv[2] : NULL, &steps, 1);
    return 0;
}
