// Only the time is pushed. The velocity is a constant of the shader.

#include "more.h"

int main(int argc, char** argv) {
    char usual[] = "1,0.5,2.5";
    float times[16];
    uint32_t steps = 0;
    for (char* word = strtok(argc > 1 ? argv[1] : usual, ","); word && steps < 16;
         word = strtok(NULL, ",")) {
        times[steps++] = strtof(word, NULL);
    }
    move_texels(argv[0], "12_push_constants.spv", argc > 2 ? argv[2] : NULL, times, steps);
    return 0;
}
