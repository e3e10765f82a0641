// The benchmark, and the judges of results that it relies on.

#include "common/workloads.hpp"
#include "tests/unit/support.hpp"

#include <nlohmann/json.hpp>

#include <bit>
#include <cmath>

using namespace support;

TEST_CASE("the benchmark verifies and reports every kernel beside its peer", "[bench]") {
    const Folder folder;
    const std::string file = folder.path / "results.json";
    const auto outcome = run({toolchain::tool("bench"), "--quick", "--json", file});
    CAPTURE(outcome.out, outcome.err);
    REQUIRE(outcome.succeeded());
    const auto results = nlohmann::json::parse(read(file));
    CHECK(has(outcome.out, results["device"].get<std::string>()));
    CHECK(results["skipped"].size() == (is_built("29_cooperative_matrices") ? 0 : 1));
    CHECK(results["kernels"].size() + results["skipped"].size() == 9);
    for (const auto& kernel : results["kernels"]) {
        CHECK(kernel["verified"] == true);
        CHECK(kernel["ms"] == kernel["steps"].back()["ms"]);
        CHECK((kernel["ms"] > 0 && kernel["peer_ms"] > 0 && kernel["peer"] == "CPU loop"));
    }
    const auto refused = run({toolchain::tool("bench"), "--json", folder.path / "no/such.json"});
    CHECK((refused.code == toolchain::broken && refused.out.empty()));
}

TEST_CASE("a product is wrong for one element, or for too little precision", "[bench]") {
    constexpr vkw::ProductSize size{9, 700, 4096};
    const auto a = vkw::random_floats(std::size_t{size.m} * size.k, 1);
    const auto b = vkw::random_floats(std::size_t{size.k} * size.n, 2);
    const auto product_with = [&](const std::vector<float>& left) {
        std::vector<float> c(std::size_t{size.m} * size.n);
        for (std::size_t i = 0; i < left.size() * size.n; ++i) {
            const std::size_t at = i / size.n;
            c[at / size.k * size.n + i % size.n] += left[at] * b[at % size.k * size.n + i % size.n];
        }
        return c;
    };
    auto c = product_with(a);
    CHECK(vkw::is_product(a, b, c, size));
    for (const float wrong : {c[1234] + 1, NAN, INFINITY}) {
        c[1234] = wrong;
        CHECK_FALSE(vkw::is_product(a, b, c, size));
    }
    auto rough = a;
    vkw::cut_to_halves(rough);
    CHECK_FALSE(vkw::is_product(a, b, product_with(rough), size));
}

TEST_CASE("the other verdicts notice one wrong number", "[bench]") {
    using Floats = std::vector<float>;
    using Words = std::vector<uint32_t>;
    const Floats six{1, 2, 3, 4, 5, 6};
    CHECK(vkw::is_sum(six, six, Floats{2, 4, 6, 8, 10, 12}));
    CHECK_FALSE(vkw::is_sum(six, six, Floats{2, 4, 6, 8, 10, NAN}));
    CHECK((vkw::is_total(six, 21) && !vkw::is_total(six, 21.01F) && !vkw::is_total(six, NAN)));
    CHECK(vkw::is_scan(Words{UINT32_MAX, 2}, Words{UINT32_MAX, 1}));
    CHECK_FALSE(vkw::is_scan(Words{1, 2}, Words{0, 1}));
    CHECK(vkw::is_transpose(six, 3, Floats{1, 4, 2, 5, 3, 6}));
    CHECK_FALSE(vkw::is_transpose(six, 3, six));
    CHECK_FALSE(vkw::is_histogram(std::vector<uint8_t>{7}, Words(256)));

    Floats numbers{1, -2.5F, 1e9F, 1e-9F, 1.0009F};
    CHECK(vkw::cut_to_halves(numbers) == std::vector<uint16_t>{0x3C00, 0xC100, 0x7BFF, 0, 0x3C00});
    CHECK(numbers == Floats{1, -2.5F, 65504, 0, 1});
}
