// 13_too_large: the frame. It is complete; the task is in too_large.comp.

#include "common/files.hpp"
#include "common/kernel.hpp"
#include "common/numbers.hpp"
#include "common/pipeline.hpp"
#include "common/reflection.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Negates each cell.",
                           {{"FILE", "The grid's numbers, row by row (default: thirty ones)"},
                            {"WIDTH", "Numbers in a row (default: 10)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const uint32_t width = options.count(1, 10);
        const auto numbers = vkw::records_from_file(options, 0, width, std::vector<float>(30, 1));
        const auto height = static_cast<uint32_t>(numbers.size() / width);
        const vkw::Context gpu{options};
        const VkExtent3D size =
            vkw::group_size(vkw::read_spirv(vkw::beside_program("too_large.spv")));
        if (size.width == 0) {
            throw vkw::Error{"give the workgroup's size as plain numbers."};
        }
        const vkw::Kernel kernel{
            .shader = "too_large.spv",
            .groups = {(width - 1) / size.width + 1, (height - 1) / size.height + 1, 1},
            .push{width, height},
        };
        vkw::print_numbers("out:", vkw::run_kernel(gpu, kernel, numbers, numbers));
    });
}
