// 29_stride: the frame. It is complete; the task is in stride.comp.

#include "common/matrix_units.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Multiplies two matrices of 16-bit floats.",
                           vkw::arguments_for_factors()};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto matrices = vkw::factors(options, 3);
        const vkw::Context gpu{options, {}, vkw::matrix_needs()};
        const vkw::Matrix c =
            vkw::multiply_by_subgroups(gpu, "stride.spv", matrices[0], matrices[1]);
        vkw::print_numbers("out:", c.values);
    });
}
