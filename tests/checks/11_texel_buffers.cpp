#include "tests/judge/judge.hpp"
#include "tools/inspector/switches.hpp"

using namespace judge;

namespace {

// Small numbers, so that a step of 0.0001 shows in six digits.
Job moving(std::size_t texels) {
    const int steps = random_between(5, 30);
    const auto move = [&](Numbers numbers) {
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            numbers[i] += steps * std::array{-0.0001, 0.0001, 0.0001, 0.0}.at(i % 4);
        }
        return numbers;
    };
    return with_file_last(
        transform_file(random_numbers(4 * texels, 2), move, {std::to_string(steps)}));
}

Job turning(std::size_t points) {
    return transform_file(random_numbers(2 * points), [](Numbers numbers) {
        for (std::size_t i = 0; i < numbers.size(); i += 2) {
            numbers[i] = -std::exchange(numbers[i + 1], numbers[i]);
        }
        return numbers;
    });
}

void require_view(const Run& run, VkFormat format, const char* name) {
    const auto writes_texels = [&](const Step& dispatch) {
        return std::ranges::any_of(dispatch.accesses, [&](const Access& access) {
            return access.is_write && access.type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER &&
                   access.view_format == format;
        });
    };
    require(std::ranges::any_of(dispatches_of(run.calls()), writes_texels),
            "the results are not in the right kind of view",
            "The shader should store them in a storage texel buffer, whose format is {}.", name);
}

void require_rgba32f(const Run& run, const Job& /*job*/) {
    require_view(run, VK_FORMAT_R32G32B32A32_SFLOAT, "R32G32B32A32_SFLOAT");
}

void require_rg32f(const Run& run, const Job& /*job*/) {
    require_view(run, VK_FORMAT_R32G32_SFLOAT, "R32G32_SFLOAT");
}

void require_skip_without_the_format() {
    Input input = arguments({});
    input.environment[inspector::no_texel_formats_variable] = "1";
    input.description += ", on a device with no formats for storage texel buffers";
    const Run result = run_unjudged(input);
    require(result.outcome.ending == process::Ending::exited &&
                result.outcome.code == toolchain::skipped && result.findings.empty() &&
                !words_of(result.outcome.out + result.outcome.err).empty(),
            "a missing format feature was not noticed",
            "The check played a device that has no format for storage texel buffers. The program "
            "should learn "
            "that from vkGetPhysicalDeviceFormatProperties, say so, and exit with status 77.");
}

} // namespace

TEST_CASE("11_texel_buffers") {
    require_result({arguments({}), {0.9999, 0.0001, 0.0001, 1, -0.0001, 1.0001, 0.0001, 1}});
    require_computation(moving, require_rgba32f);
    require_skip_without_the_format();
}

TEST_CASE("11_create_view") {
    require_computation(turning, require_rg32f);
}

TEST_CASE("11_wrong_format") {
    require_computation(
        [](std::size_t size) { return map_file(4 * size, [](double x) { return x / 2; }); },
        require_rgba32f);
}

TEST_CASE("11_index_doubled") {
    require_computation(turning, require_rg32f);
}

TEST_CASE("11_past_the_end") {
    require_computation(turning, require_rg32f);
}

TEST_CASE("11_decode_rgba8") {
    require_computation([](std::size_t pixels) {
        Numbers bytes(4 * pixels);
        std::ranges::generate(bytes, [] { return random_between(1, 255); });
        Numbers brightness;
        for (std::size_t i = 0; i < bytes.size(); i += 4) {
            brightness.push_back((bytes[i] + 2 * bytes[i + 1] + bytes[i + 2]) * bytes[i + 3] /
                                 (4 * 255 * 255));
        }
        return Job{file_of(bytes), brightness};
    });
}
