#include "common/files.hpp"
#include "common/reflection.hpp"
#include "tests/judge/judge.hpp"

#include <fstream>

using namespace judge;

namespace {

// One result for each three numbers.
void require_triples(const std::function<double(double, double, double)>& function) {
    const auto make_job = [&](std::size_t size) {
        const Numbers numbers = random_numbers(3 * size, 99);
        Numbers results;
        for (std::size_t i = 0; i < numbers.size(); i += 3) {
            results.push_back(function(numbers[i], numbers[i + 1], numbers[i + 2]));
        }
        return Job{file_of(numbers), results};
    };
    require_result(make_job(8)); // First, since a wrong stride shows best in a few.
    require_computation(make_job);
}

void require_buffers_of_the_contract(const Run& run, const Job& job) {
    const auto accesses = dispatches_of(run.calls()).at(0).accesses;
    require(std::ranges::count(accesses, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, &Access::type) +
                    std::ranges::count(accesses, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
                                       &Access::type) >
                0,
            "the shader reads no uniform buffer", "The first body should reach it through one.");
    const std::size_t bytes = job.expected.size() / 7 * 48;
    require(std::ranges::any_of(accesses,
                                [&](const Access& access) {
                                    return access.is_write && access.range.size == bytes;
                                }),
            "the bodies are not laid out as the contract says",
            "In std430 a Body takes 48 bytes, so the shader should write a range of {}.", bytes);
}

// The shader compiler is the judge of what the rules come to.
Numbers compiled_offsets(const std::vector<std::string>& words) {
    std::string members;
    for (std::size_t i = 1; i < words.size(); ++i) {
        members += fmt::format("{} member{}; ", words[i], i);
    }
    const auto source = setup().scratch / "block.comp";
    const auto compiled = setup().scratch / "block.spv";
    std::ofstream{source} << fmt::format(
        "#version 450\nlayout(binding = 0, {}) buffer Block {{ {}}};\nvoid main() {{}}\n", words[0],
        members);
    const auto outcome =
        process::capture({{toolchain::glslang, "-V", "-o", compiled.string(), source.string()}});
    if (!outcome.succeeded()) {
        conclude({toolchain::broken, "cannot judge",
                  "The shader compiler failed:" + quotation(outcome.out + outcome.err)});
    }
    Numbers offsets;
    for (const vkw::Member& member : vkw::block_members(vkw::read_words(compiled), "Block")) {
        offsets.push_back(member.offset);
    }
    return offsets;
}

void require_offsets(const std::string& layout, const std::string& types) {
    const auto words = words_of(layout + ' ' + types);
    const Run result = run_unjudged(arguments(words));
    require_ordinary_ending(result);
    require_exit_status_0(result);
    require_numbers(result, "out:", compiled_offsets(words));
}

} // namespace

TEST_CASE("17_buffer_layout") {
    require_computation(
        [](std::size_t size) {
            const int times = random_between(2, 20);
            const auto advance = [&](const Numbers& numbers) {
                Numbers sums = numbers;
                for (std::size_t i = 0; i < sums.size(); ++i) {
                    sums[i] += times * numbers[i % 7];
                }
                return sums;
            };
            return with_file_last(
                transform_file(random_numbers(7 * std::min<std::size_t>(size, 9001), 99), advance,
                               {std::to_string(times)}));
        },
        require_buffers_of_the_contract);
}

TEST_CASE("17_vec3_stride") {
    require_triples([](double x, double y, double z) { return x + 2 * y + 3 * z; });
}

TEST_CASE("17_tail_padding") {
    require_triples([](double x, double, double mass) { return mass * x; });
}

TEST_CASE("17_std140_array") {
    require_computation([](std::size_t size) {
        const Numbers weights = random_numbers(4, 9);
        const auto weigh = [&](const Numbers& numbers) {
            Numbers sums(size);
            for (std::size_t i = 0; i < size; ++i) {
                for (std::size_t k = 0; k < 4; ++k) {
                    sums[i] += weights[k] * numbers[(i + k) % size];
                }
            }
            return sums;
        };
        return transform_file(random_numbers(size), weigh, as_words(weights));
    });
}

TEST_CASE("17_match_block") {
    require_computation([](std::size_t size) {
        const double k = random_between(2, 9) * (size % 2 == 0 || size == 1 ? 1 : -1);
        const auto transform = [&](Numbers p) {
            for (std::size_t i = 0; i < p.size(); i += 3) {
                const auto [x, y, z] = std::array{p[i], p[i + 1], p[i + 2]};
                p[i] = (k * (x + 4 * y + 7 * z) + k + 1) * (k < 0 ? -1 : 1);
                p[i + 1] = k * (2 * x + 5 * y + 8 * z) + k + 2;
                p[i + 2] = k * (3 * x + 6 * y + k * z) + k + 3;
            }
            return p;
        };
        return transform_file(random_numbers(3 * size, 99), transform, as_words({k}));
    });
}

TEST_CASE("17_layout_rules") {
    constexpr std::array types{"float", "vec2", "vec3", "vec4", "mat2", "mat3", "mat4"};
    for (const char* layout : {"std430", "std140"}) {
        for (const char* block :
             {"float vec2 float vec4", "float vec3 float vec3 vec2",
              "float float[3] float vec3[2] float", "float float[1] float vec2[1] float",
              "float mat2 float mat3 float mat2[2] float"}) {
            require_offsets(layout, block);
        }
        for (int round = 0; round < 3; ++round) {
            std::string block;
            for (int member = 0; member < 6; ++member) {
                block += types.at(static_cast<std::size_t>(random_between(0, 6)));
                block +=
                    random_between(0, 2) == 0 ? fmt::format("[{}] ", random_between(1, 5)) : " ";
            }
            require_offsets(layout, block);
        }
    }
}
