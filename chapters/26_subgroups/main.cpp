// Chapter 26: the sum of many numbers, with the lanes of a subgroup adding among themselves.

#include "common/launch.hpp"

namespace {

// [properties]
void require_arithmetic(const vkw::Context& gpu) {
    VkPhysicalDeviceSubgroupProperties subgroups{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                    .pNext = &subgroups};
    vkGetPhysicalDeviceProperties2(gpu.physical_device, &all);
    if ((subgroups.supportedOperations & VK_SUBGROUP_FEATURE_ARITHMETIC_BIT) == 0) {
        throw vkw::Skip{"this device's subgroups cannot add."};
    }
}
// [properties]

void add_up(const vkw::Options& options) {
    vkw::Race race{options, {1 << 18, 1 << 24, 1 << 26, 1 << 28}};
    const vkw::Context& gpu = race.gpu;
    require_arithmetic(gpu);
    const auto numbers = vkw::floats_or_random(options, race.board.size);
    const auto in = vkw::upload(gpu, vkw::padded(numbers));
    const auto sums = vkw::create_words(gpu, 65'532);
    const auto out = vkw::create_words(gpu, 1);

    // [steps]
    const uint32_t group_size = vkw::widest_group(gpu, 512);
    const auto two_passes = [&](const char* shader, uint32_t each, uint32_t most_groups) {
        // A multiple of four, so that the second pass can read their sums as vectors.
        const uint32_t groups = std::min(
            4 * vkw::divide_up(numbers.size(), std::size_t{4} * each * group_size), most_groups);
        const VkDescriptorBufferInfo middle{sums.handle, 0, groups * sizeof(float)};
        return std::vector{
            vkw::prepare(gpu, {shader, {vkw::whole(in), middle}, {group_size}, {}, {groups, 1, 1}}),
            vkw::prepare(gpu, {shader, {middle, vkw::whole(out)}, {group_size}})};
    };
    const std::vector<vkw::Step> steps{{"tree", two_passes("tree.spv", 1, 65'532)},
                                       {"subgroups", two_passes("subgroups.spv", 1, 65'532)},
                                       {"many each", two_passes("many_each.spv", 16, 4096)}};
    // [steps]

    std::vector<float> total;
    race.run(steps, out, {.bytes = static_cast<double>(in.size)}, [&] {
        total = vkw::download<float>(gpu, out);
        return vkw::is_total(numbers, total[0]);
    });
    if (race.has_file) {
        vkw::print_numbers("out:", total);
    }
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage =
        vkw::timed_usage("Adds numbers up.", {{"FILE", "The numbers (default: random ones)"}});
    return vkw::run(argc, argv, usage, add_up);
}
