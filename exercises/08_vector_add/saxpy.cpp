// 08_saxpy (build). Return a * x[i] + y[i] for every i, all of it computed on the GPU. Write the
// shader too: saxpy.comp becomes "saxpy.spv". The helpers of chapters 01 to 07 are yours to use.
//
//   Try it:   ./workbook run 08_saxpy 2
//   Check it: ./workbook check 08_saxpy

#include "common/commands.hpp"
#include "common/fence.hpp"
#include "common/numbers.hpp"

namespace {

std::vector<float> saxpy(const vkw::Options& options, float a, const std::vector<float>& x,
                         const std::vector<float>& y) {
    throw vkw::Error{"saxpy is not written yet."}; // TODO
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Computes a * x + y.",
                           {{"A", "A number (default: 2)"},
                            {"X", "A file of numbers (default: 1 2 3)"},
                            {"Y", "Another, as long (default: 10 20 30)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const float a = vkw::parse_number(options.text(0, "2"));
        const auto x = vkw::numbers_from_file(options, 1, {1, 2, 3});
        const auto y = vkw::numbers_from_file(options, 2, {10, 20, 30});
        if (x.size() != y.size()) {
            throw vkw::Error{"the files differ in length."};
        }
        vkw::print_numbers("out:", saxpy(options, a, x, y));
    });
}
