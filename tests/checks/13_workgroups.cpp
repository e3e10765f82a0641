#include "tests/judge/judge.hpp"

using namespace judge;

namespace {

using Size = std::size_t;

Size rounded_up(Size cells, Size group) {
    return (cells + group - 1) / group;
}

void require_smallest_dispatch(const Run& run, Size across, Size down) {
    const Json groups = run.only_call("vkCmdDispatch")["groups"];
    require(groups == Json{across, down, 1},
            "the dispatch is not the smallest that covers the grid",
            "It is {}, and should be [{},{},1].", groups.dump(), across, down);
}

Size invocations_in_a_group(const Run& run) {
    const VkExtent3D size = dispatches_of(run.calls()).at(0).shader->group_size;
    return Size{size.width} * size.height * size.depth;
}

Job cell_report(Size width, Size height, Size x, Size y) {
    const std::vector<Size> ids{x,
                                y,
                                x / 8,
                                y / 8,
                                x % 8,
                                y % 8,
                                rounded_up(width, 8),
                                rounded_up(height, 8),
                                y % 8 * 8 + x % 8};
    return {arguments({std::to_string(width), std::to_string(height), std::to_string(x),
                       std::to_string(y)}),
            {ids.begin(), ids.end()}};
}

void require_grid(const Job& job, Size width, Size height) {
    const Run result = require_result(job);
    // Six digits are all that require_numbers() asks for, and one cell matters here.
    const Numbers covered = parse_numbers(result.line("covered:"), "covered:");
    require(covered == Numbers{static_cast<double>(width * height)},
            "not every cell holds its own IDs", "The grid has {}, and \"covered:\" says{}.",
            counted(width * height, "cell"), excerpt(result.line("covered:")));
    require_smallest_dispatch(result, rounded_up(width, 8), rounded_up(height, 8));
    const VkExtent3D size = dispatches_of(result.calls()).at(0).shader->group_size;
    require(size.width == 0 || (size.width == 8 && size.height == 8 && size.depth == 1),
            "the workgroup is not 8 by 8", "It is {} by {} by {}.", size.width, size.height,
            size.depth);
}

// Before the numbers are judged, since lavapipe 22.3 spoils those by cutting a long loop short.
void require_sensible_dispatch(const Run& run, Size count) {
    const std::vector<Size> sides = run.only_call("vkCmdDispatch")["groups"];
    const Size groups = sides[0] * sides[1] * sides[2];
    require(groups >= 8, "too few workgroups",
            "There would be {} for {} elements. Nearly all of a GPU would stand idle, and some "
            "drivers cut such a long loop short.",
            counted(groups, "workgroup"), count);
    require(groups <= 2 * rounded_up(count, 64), "far too many workgroups",
            "There are {}, and {} would give each element an invocation.", groups,
            rounded_up(count, 64));
}

// A loop over a fixed grid of modest size is allowed, even for a short buffer.
void require_dispatch_to_suit(const Step& dispatch, Size count) {
    const std::vector<Size> sides = dispatch.command["groups"];
    const Size groups = sides[0] * sides[1] * sides[2];
    require(groups <= std::max<Size>(2 * rounded_up(count, 64), 4096), "far too many workgroups",
            "There are {} for {}. Work the dispatch out from the count.", groups,
            counted(count, "element"));
}

Job numbering(Size count) {
    std::vector<Size> sums(std::min<Size>(31, count));
    for (Size i = 0; i < count; ++i) {
        sums[i % 31] = (sums[i % 31] + i + 1) % 9973;
    }
    return {arguments({std::to_string(count)}), {sums.begin(), sums.end()}};
}

} // namespace

TEST_CASE("13_workgroups") {
    require_grid({arguments({}), {511, 511, 63, 63, 7, 7, 64, 64, 63}}, 512, 512);
    for (const auto& [width, height] :
         {std::pair{1, 1}, {7, 9}, {8, 8}, {37, 1}, {65, 17}, {1, 8 * 65535}}) {
        const auto x = static_cast<Size>(random_between(0, width - 1));
        const auto y = static_cast<Size>(random_between(0, height - 1));
        const auto across = static_cast<Size>(width);
        const auto down = static_cast<Size>(height);
        require_grid(cell_report(across, down, x, y), across, down);
    }
    require_gpu_did_the_work(cell_report(61, 43, 29, 18));
    run_refused(arguments({"0", "5"}));

    // One group more than a device must allow. It may work, or it may be refused.
    constexpr Size tall = Size{8} * 65535 + 1;
    const Job job = cell_report(1, tall, 0, tall - 1);
    if (run_unjudged(job.input).outcome.succeeded()) {
        require_result(job);
    } else {
        run_refused(job.input);
    }
}

TEST_CASE("13_cover") {
    require_grid_computation(
        [](double value, Size, Size y, Size) { return value + static_cast<double>(y); },
        [](const Run& run, Size width, Size height) {
            require_smallest_dispatch(run, rounded_up(width, 16), rounded_up(height, 4));
        });
}

TEST_CASE("13_which_group") {
    require_grid_computation([](double, Size x, Size y, Size width) {
        const Size group = y / 2 * rounded_up(width, 4) + x / 4;
        const Size invocation = y % 2 * 4 + x % 4;
        return static_cast<double>(100 * group + invocation);
    });
}

TEST_CASE("13_ignored_y") {
    require_computation(
        [](Size size) { return map_file(size, [](double x) { return 2 * x; }); },
        [](const Run& run, const Job&) {
            require(invocations_in_a_group(run) == 64, "the workgroup is not 64 invocations",
                    "It has {}, and there is one workgroup for every 64 numbers. Two invocations "
                    "that write one element are a race, even if they write the same value.",
                    invocations_in_a_group(run));
        });
}

TEST_CASE("13_half_a_guard") {
    require_grid_computation([](double value, Size, Size, Size) { return value + 1; });
}

TEST_CASE("13_flat_guard") {
    require_grid_transform([](const Numbers& cells, Size width) {
        Numbers sums(cells.size());
        const auto join = [&](Size a, Size b) {
            sums[a] += cells[b];
            sums[b] += cells[a];
        };
        for (Size i = 0; i < cells.size(); ++i) {
            if (i % width > 0) {
                join(i, i - 1);
            }
            if (i >= width) {
                join(i, i - width);
            }
        }
        return sums;
    });
}

TEST_CASE("13_neighbour_in_place") {
    require_computation([](Size size) {
        return transform_file(random_numbers(size), [](Numbers numbers) {
            for (Size i = 0; i + 1 < numbers.size(); ++i) {
                numbers[i] = numbers[i + 1] - numbers[i];
            }
            return numbers;
        });
    });
}

TEST_CASE("13_too_large") {
    require_grid_computation(
        [](double value, Size, Size, Size) { return -value; },
        [](const Run& run, Size, Size) {
            const Size invocations = invocations_in_a_group(run);
            require(invocations <= 128, "the workgroup is too large for some devices",
                    "It has {} invocations. This device allows that, but Vulkan 1.3 promises only "
                    "128 (maxComputeWorkGroupInvocations).",
                    invocations);
            require(invocations >= 32, "the workgroup is too small",
                    "It has {}. That is legal, but a GPU runs 32 or more at a time, and the rest "
                    "of those would sit idle.",
                    counted(invocations, "invocation"));
            require(dispatches_of(run.calls()).at(0).shader->group_size.depth == 1,
                    "the workgroup has depth",
                    "The grid has two axes, so invocations that differ only in z would all write "
                    "the same cell.");
        });
}

TEST_CASE("13_many_groups") {
    constexpr Size limit = Size{65535} * 64;
    for (const Size count :
         {Size{1}, Size{37}, Size{65}, Size{65521}, limit, limit + 1, Size{4'999'999}}) {
        if (count > limit && setup().has_inspector) {
            require_sensible_dispatch(run(numbering(count).input), count);
        }
        const Run result = require_result(numbering(count));
        const Json groups = result.only_call("vkCmdDispatch")["groups"];
        require(*std::max_element(groups.begin(), groups.end()) <= 65535,
                "too many workgroups along one axis",
                "The dispatch is {}. This device allows that, but only 65535 are promised "
                "(maxComputeWorkGroupCount).",
                groups.dump());
        require(invocations_in_a_group(result) == 64, "the workgroup is not 64 invocations",
                "It has {}.", invocations_in_a_group(result));
        const Step dispatch = dispatches_of(result.calls()).at(0);
        require_dispatch_to_suit(dispatch, count);
        require(!std::ranges::all_of(dispatch.accesses, &Access::is_write),
                "the shader does not add to the elements",
                "It never reads them. That is right only while they start at 0, and it hides an "
                "element that is visited twice.");
    }
    require_gpu_did_the_work(numbering(1009));
}
