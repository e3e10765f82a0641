#include "tests/judge/judge.hpp"

using namespace judge;

namespace {

using Ranges = std::vector<Range>;

std::vector<uint64_t> awkward_counts() {
    return {64, 1, 37, 65, static_cast<uint64_t>(random_between(1000, 9999))};
}

Input count_as_argument(uint64_t count) {
    return arguments({std::to_string(count)});
}

// What the set's bindings point at. They must be exactly `numbers`, each one storage buffer.
Ranges require_bindings(const Set& set, const std::vector<uint32_t>& numbers) {
    require(set.bindings.size() == numbers.size(), "a set has the wrong layout",
            "It has {}, and should have {}.", counted(set.bindings.size(), "binding"),
            numbers.size());
    Ranges ranges;
    for (const uint32_t number : numbers) {
        require(set.bindings.contains(number), "a set has the wrong layout",
                "It has no binding {}.", number);
        const Binding& binding = set.bindings.at(number);
        require(binding.type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER && binding.elements.size() == 1 &&
                    (binding.stages & VK_SHADER_STAGE_COMPUTE_BIT) != 0,
                "a set has the wrong layout",
                "Binding {} should be one storage buffer that the compute stage can see.", number);
        require(binding.elements[0].buffer != 0, "a binding was never written",
                "Binding {} points at nothing. Validation would notice only when a shader used it.",
                number);
        ranges.push_back(binding.elements[0]);
    }
    return ranges;
}

std::vector<Set> require_sets(const Run& run, std::size_t count) {
    std::vector<Set> sets;
    for (const auto& [id, set] : Objects{run.calls()}.sets) {
        sets.push_back(set);
    }
    require(sets.size() == count, "the wrong number of descriptor sets",
            "vkAllocateDescriptorSets made {}, and there should be {}.", sets.size(), count);
    return sets;
}

void require_lengths(const Ranges& ranges, uint64_t count) {
    for (const Range& range : ranges) {
        require(range.size == count * sizeof(float), "a range has the wrong length",
                "A descriptor covers {} bytes, and should cover {}: {}. A shader takes the length "
                "of its array from the range.",
                range.size, count * sizeof(float), counted(count, "float"));
    }
}

void require_apart_in_one_buffer(const Range& first, const Range& second) {
    require(first.buffer == second.buffer, "the two bindings are on different buffers",
            "They should be two parts of one VkBuffer.");
    require(!first.overlaps(second), "two ranges overlap",
            "One is bytes {} to {}, and the other {} to {}. A shader that wrote either would spoil "
            "the other.",
            first.offset, first.offset + first.size - 1, second.offset,
            second.offset + second.size - 1);
}

} // namespace

TEST_CASE("04_descriptors") {
    for (const uint64_t count : awkward_counts()) {
        const Run result = run(count_as_argument(count));
        auto sets = require_sets(result, 2);
        std::ranges::sort(sets, {}, [](const Set& set) { return set.bindings.size(); });
        require_lengths(require_bindings(sets[0], {0}), count);
        const Ranges three = require_bindings(sets[1], {0, 1, 2});
        require_apart_in_one_buffer(three[1], three[2]);
        require_lengths(three, count);
        require(three[0].buffer != three[1].buffer, "all three bindings are on one buffer",
                "Binding 0 should have a buffer of its own.");
        require_numbers(
            result, "offsets:",
            {static_cast<double>(three[1].offset), static_cast<double>(three[2].offset)});
    }
}

TEST_CASE("04_write_set") {
    for (const uint64_t count : awkward_counts()) {
        const Run result = run(count_as_argument(count));
        const Ranges ranges = require_bindings(require_sets(result, 1)[0], {0, 2});
        const Objects objects{result.calls()};
        const Buffer& input = objects.buffers.at(ranges[0].buffer);
        const Buffer& output = objects.buffers.at(ranges[1].buffer);
        require(input.size < output.size, "a binding points at the wrong buffer",
                "Binding 0 is for `input`, and binding 2 for `output`.");
        require(ranges[0].offset == 0 && ranges[1].offset == 256,
                "a range starts in the wrong place",
                "Binding 0 should start at byte 0, and binding 2 after the header, at 256. They "
                "start at {} and {}.",
                ranges[0].offset, ranges[1].offset);
        require_lengths(ranges, count);
    }
}

TEST_CASE("04_small_pool") {
    for (const int count : {1, 2, random_between(3, 40), random_between(1100, 1300)}) {
        const Run result = run(arguments({std::to_string(count)}));
        const Json pool = result.only_call("vkCreateDescriptorPool");
        for (const Set& set : require_sets(result, static_cast<std::size_t>(count))) {
            require_bindings(set, {0, 1, 2});
        }
        int64_t descriptors = 0;
        for (const Json& size : pool["sizes"]) {
            descriptors += size["count"].get<int64_t>();
        }
        require(descriptors <= int64_t{6} * count + 16, "the pool's size is a guess",
                "It has room for {} descriptors, and {} are needed. Work the number out from the "
                "sets: a large constant is only a later failure.",
                descriptors, 3 * count);
    }
}

TEST_CASE("04_misaligned_offset") {
    for (const uint64_t count : awkward_counts()) {
        for (const uint64_t pretended : {1U, 256U}) {
            const Run result = run(arguments({std::to_string(count), std::to_string(pretended)}));
            const Ranges halves = require_bindings(require_sets(result, 1)[0], {0, 1});
            require_apart_in_one_buffer(halves[0], halves[1]);
            require_lengths(halves, count);
            for (const Range& half : halves) {
                require(half.offset % pretended == 0, "an offset suits this device only",
                        "Offset {} is not a multiple of {}, the minStorageBufferOffsetAlignment in "
                        "the limits that the program was given.",
                        half.offset, pretended);
            }
        }
    }
}

TEST_CASE("04_ping_pong") {
    for (const uint64_t count : awkward_counts()) {
        const auto sets = require_sets(run(count_as_argument(count)), 2);
        const Ranges there = require_bindings(sets[0], {0, 1});
        const Ranges back = require_bindings(sets[1], {0, 1});
        require(sets[0].layout == sets[1].layout && sets[0].pool == sets[1].pool,
                "the sets do not share a layout and a pool",
                "Sets of one shape need one layout, and one pool can hold both.");
        require_lengths(there, count);
        require(there[0].buffer != there[1].buffer, "a set reads and writes the same buffer",
                "Its bindings 0 and 1 should be on different buffers.");
        require(there[0] == back[1] && there[1] == back[0],
                "the second set does not swap the buffers",
                "What is binding 0 in one set should be binding 1 in the other.");
    }
}
