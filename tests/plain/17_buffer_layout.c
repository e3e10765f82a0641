// No structs at all: each float is put at its offset. The factor is pushed.

#include "more.h"

int main(int argc, char** argv) {
    static float numbers[most_numbers];
    static float bodies[most_numbers];
    static const int std430[7] = {0, 4, 5, 6, 7, 8, 9};
    static const int std140[7] = {0, 4, 5, 6, 7, 8, 12};
    require(argc == 3, "a factor and a file");
    const uint32_t count = read_numbers(argv[2], numbers);
    require(count >= 7 && count / 7 * 12 <= most_numbers, "the bodies fit");
    float change[16] = {0};
    for (uint32_t i = 0; i < count; ++i) {
        (bodies + (size_t)i / 7 * 12)[std430[i % 7]] = numbers[i];
        change[std140[i % 7]] = numbers[i % 7];
    }
    const Gpu gpu = open_gpu(VK_API_VERSION_1_0, NULL);
    const Buffer all = filled_buffer(&gpu, bodies, (size_t)count / 7 * 48);
    const Buffer first = filled_buffer(&gpu, change, sizeof change);
    const Slot slots[] = {storage(all), {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, first.handle}};
    run_once(&gpu, make_kernel(&gpu, read_own_shader(argv[0], "17_buffer_layout.spv"), 2, slots),
             count / 7, (uint32_t[4]){(uint32_t)strtoul(argv[1], NULL, 10)});
    const float* results = map(&gpu, all.memory, 0);
    for (uint32_t i = 0; i < count; ++i) {
        numbers[i] = (results + (size_t)i / 7 * 12)[std430[i % 7]];
    }
    print_numbers(numbers, count);
    destroy_buffer(&gpu, all);
    destroy_buffer(&gpu, first);
    close_gpu(&gpu);
    return 0;
}
