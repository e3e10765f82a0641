// cpu_peers JOB SIZE WARM_UP: times a plain loop on one core, for a machine without CUDA.

#include "common/scoreboard.hpp"
#include "common/workloads.hpp"
#include "tools/bench/peer.hpp"

#include <numeric>

namespace {

using vkw::cpu_milliseconds;

constexpr const char* name = "CPU loop";

peer::Result add(unsigned size) {
    const auto a = vkw::random_floats(size, 1);
    const auto b = vkw::random_floats(size, 2);
    std::vector<float> sums(size);
    const double ms =
        cpu_milliseconds([&] { std::ranges::transform(a, b, sums.begin(), std::plus{}); });
    return {name, ms, vkw::is_sum(a, b, sums)};
}

peer::Result reduce(unsigned size) {
    const auto numbers = vkw::random_floats(size);
    double total = 0;
    const double ms =
        cpu_milliseconds([&] { total = std::accumulate(numbers.begin(), numbers.end(), 0.0); });
    return {name, ms, vkw::is_total(numbers, static_cast<float>(total))};
}

peer::Result scan(unsigned size) {
    const auto numbers = vkw::random_words(size);
    std::vector<uint32_t> sums(size);
    const double ms =
        cpu_milliseconds([&] { std::partial_sum(numbers.begin(), numbers.end(), sums.begin()); });
    return {name, ms, vkw::is_scan(numbers, sums)};
}

peer::Result transpose(unsigned side) {
    const auto matrix = vkw::random_floats(std::size_t{side} * side);
    std::vector<float> turned(matrix.size());
    const double ms = cpu_milliseconds([&] {
        for (std::size_t y = 0; y < side; ++y) {
            for (std::size_t x = 0; x < side; ++x) {
                turned[x * side + y] = matrix[y * side + x];
            }
        }
    });
    return {name, ms, vkw::is_transpose(matrix, side, turned)};
}

peer::Result histogram(unsigned size, bool is_skewed) {
    const auto bytes = vkw::random_bytes(size, is_skewed);
    std::array<uint32_t, 256> counts{};
    const double ms = cpu_milliseconds([&] {
        counts = {};
        for (const uint8_t byte : bytes) {
            ++counts[byte];
        }
    });
    return {name, ms, vkw::is_histogram(bytes, counts)};
}

// A large one would take hours, so it makes the first rows, and scales their time up.
peer::Result product(unsigned side, bool /*is_half*/) {
    const unsigned rows = side <= 512 ? side : 8;
    const auto a = vkw::random_floats(std::size_t{rows} * side, 1);
    const auto b = vkw::random_floats(std::size_t{side} * side, 2);
    std::vector<float> c(a.size());
    const double ms = cpu_milliseconds([&] {
        std::ranges::fill(c, 0.0F);
        for (std::size_t i = 0; i < a.size(); ++i) {
            float* const to = &c[i / side * side];
            const float* const from = &b[i % side * side];
            const float factor = a[i];
            std::transform(to, to + side, from, to,
                           [=](float x, float y) { return x + factor * y; });
        }
    });
    return {rows == side ? name : "CPU loop (from 8 rows)", ms * side / rows,
            vkw::is_product(a, b, c, {rows, side, side})};
}

} // namespace

int main(int argc, char** argv) {
    return peer::answer(argc, argv, {add, reduce, scan, transpose, histogram, product});
}
