// Chapter 15: the same three kernels on OpenGL and on Vulkan, with the results compared.

#include "chapters/15_opengl/job.hpp"
#include "common/gl_context.hpp"
#include "common/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace {

using Numbers = std::vector<float>;

// Both APIs promise 65,535 groups, and no more.
uint32_t group_count(std::size_t items) {
    constexpr std::size_t most = std::size_t{65535} * 64;
    if (items > most) {
        throw vkw::Error{fmt::format("{} numbers need more than the "
                                     "65535 workgroups that both APIs "
                                     "promise. Give at most {}.",
                                     items, most)};
    }
    return static_cast<uint32_t>((items + 63) / 64);
}

// A particle is x, y, z and a mass. Each number is an x.
Numbers as_particles(const Numbers& xs) {
    Numbers particles;
    for (const float x : xs) {
        particles.insert(particles.end(), {x, 0, 0, 1});
    }
    return particles;
}

// Two compilers may round the last digit differently.
bool agree(float a, float b) {
    return a == b || std::abs(a - b) <= 1e-6F * std::abs(a);
}

// [compare]
bool is_same_on_both(const vkw::Context& gpu, const Job& job) {
    const Numbers opengl = run_with_opengl(job);
    const Numbers vulkan = run_with_vulkan(gpu, job);
    vkw::print_numbers("opengl " + job.shader + ":", opengl);
    vkw::print_numbers("vulkan " + job.shader + ":", vulkan);
    return std::ranges::equal(opengl, vulkan, agree);
}
// [compare]

void compare_apis(const vkw::Options& options) {
    Numbers counting(16);
    std::iota(counting.begin(), counting.end(), 0.0F);
    const auto a = vkw::numbers_from_file(options, 0, counting);
    const Numbers b(a.rbegin(), a.rend());
    const uint32_t groups = group_count(a.size());

    const vkw::Context gpu{options};
    const vkw::GlContext context;
    fmt::print("OpenGL on {}\nVulkan on {}\n", context.description(), gpu.properties.deviceName);
    std::string differing;
    for (const Job& job : {Job{"add", {b, a}, groups}, Job{"particles", {as_particles(a)}, groups},
                           Job{"average", {a, Numbers(a.size())}, groups}}) {
        differing += is_same_on_both(gpu, job) ? "" : " " + job.shader;
    }
    if (!differing.empty()) {
        throw vkw::Error{"the two APIs differ on:" + differing};
    }
    fmt::print("The two APIs agree.\n");
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Runs three kernels on OpenGL and on Vulkan, and "
                           "compares the results.",
                           {{"FILE", "A text file of numbers (default: 0 to 15)"},
                            {"--cost", "Time a dispatch on each API instead"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        if (options.has("--cost")) {
            print_dispatch_cost(options);
        } else {
            compare_apis(options);
        }
    });
}
