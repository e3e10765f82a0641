// Chapter 14: invocations of one workgroup pass values to each other. All that is new is in the
// two shaders.

#include "common/commands.hpp"
#include "common/kernel.hpp"
#include "common/numbers.hpp"

#include <fmt/format.h>

namespace {

constexpr uint32_t group_size = 64; // The shaders' local_size_x.

// [host]
std::vector<float> average(const vkw::Context& gpu, const char* shader,
                           const std::vector<float>& numbers) {
    const vkw::Kernel kernel{
        .shader = shader,
        .groups{vkw::group_count(gpu, numbers.size(), group_size), 1, 1},
    };
    return vkw::run_kernel(gpu, kernel, numbers, std::vector<float>(numbers.size()));
}
// [host]

// The two shaders differ only where one workgroup ends and the next begins.
void print_border(const char* label, const std::vector<float>& values) {
    fmt::print("{:<18}", label);
    for (std::size_t i = group_size - 3; i < group_size + 3; ++i) {
        fmt::print("{}{:>7}", i == group_size ? "   |" : "", values[i]);
    }
    fmt::print("\n");
}

std::vector<float> even_numbers() {
    std::vector<float> numbers(group_size + 4);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        numbers[i] = 2 * static_cast<float>(i);
    }
    return numbers;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Averages each number with its left neighbour, through shared memory.",
                           {{"FILE", "A text file of numbers (default: 0 2 4 and so on, to 134)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, even_numbers());
        const vkw::Context gpu{options};
        const auto within = average(gpu, "within_group.spv", numbers);
        const auto across = average(gpu, "with_halo.spv", numbers);
        vkw::print_numbers("within:", within);
        vkw::print_numbers("out:", across);
        if (numbers.size() >= group_size + 3) {
            fmt::print("\nWhere group 0 meets group 1\n");
            print_border("the input", numbers);
            print_border("within each group", within);
            print_border("with a halo", across);
        }
    });
}
