// One dispatch gives both answers.

#include "more.h"

int main(int argc, char** argv) {
    static float numbers[most_numbers];
    require(argc == 2, "a file");
    const uint32_t count = read_numbers(argv[1], numbers);
    const Gpu gpu = open_gpu(VK_API_VERSION_1_0, NULL);
    const Buffer input = filled_buffer(&gpu, numbers, sizeof(float) * count);
    const Buffer output = make_buffer(&gpu, sizeof(float) * 2 * count);
    const Slot slots[] = {storage(input), storage(output)};
    run_once(&gpu, make_kernel(&gpu, read_own_shader(argv[0], "14_shared_memory.spv"), 2, slots),
             count / 64 + 1, (uint32_t[4]){count});
    const float* results = map(&gpu, output.memory, 0);
    print_labelled("within:", results, count);
    print_numbers(results + count, count);
    destroy_buffer(&gpu, input);
    destroy_buffer(&gpu, output);
    close_gpu(&gpu);
    return 0;
}
