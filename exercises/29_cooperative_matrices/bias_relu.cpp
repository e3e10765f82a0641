// 29_bias_relu: the frame. It is complete; the task is in bias_relu.comp.

#include "common/matrix_units.hpp"

int main(int argc, char** argv) {
    const vkw::Usage usage{"Multiplies two matrices of 16-bit floats.",
                           vkw::arguments_for_factors()};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto matrices = vkw::factors(options, 3);
        const vkw::Context gpu{options, {}, vkw::matrix_needs()};
        std::vector<float> bias(matrices[1].width + std::size_t{256}); // With room for the padding.
        for (std::size_t column = 0; column < bias.size(); ++column) {
            bias[column] = static_cast<float>(column % 7) - 3;
        }
        const auto biases = vkw::upload(gpu, bias);
        const vkw::Matrix c = vkw::multiply_by_subgroups(gpu, "bias_relu.spv", matrices[0],
                                                         matrices[1], {vkw::whole(biases)});
        vkw::print_numbers("out:", c.values);
    });
}
