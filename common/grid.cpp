#include "common/grid.hpp"

#include <fmt/format.h>

namespace vkw {

VkExtent3D groups_to_cover(const Context& gpu, VkExtent3D cells, VkExtent3D group_size) {
    const auto along = [&](std::size_t axis, uint32_t length, uint32_t size) {
        const uint32_t groups = length / size + (length % size != 0 ? 1 : 0);
        const uint32_t limit = gpu.properties.limits.maxComputeWorkGroupCount[axis];
        if (groups > limit) {
            throw Error{fmt::format("{} cells along {} need {} workgroups, and {} allows {} "
                                    "(maxComputeWorkGroupCount). Give at most {}.",
                                    length, "xyz"[axis], groups, gpu.properties.deviceName, limit,
                                    uint64_t{limit} * size)};
        }
        return groups;
    };
    return {along(0, cells.width, group_size.width), along(1, cells.height, group_size.height),
            along(2, cells.depth, group_size.depth)};
}

} // namespace vkw
