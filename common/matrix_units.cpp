#include "common/matrix_units.hpp"

#include "common/subgroups.hpp"

namespace vkw {

Needs matrix_needs() {
    static VkPhysicalDeviceCooperativeMatrixFeaturesKHR matrices{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_COOPERATIVE_MATRIX_FEATURES_KHR,
        .cooperativeMatrix = VK_TRUE,
    };
    static VkPhysicalDeviceVulkan12Features more{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        .pNext = &matrices,
        .shaderFloat16 = VK_TRUE,
        .vulkanMemoryModel = VK_TRUE,
    };
    return {.fills_subgroups = true,
            .extension = VK_KHR_COOPERATIVE_MATRIX_EXTENSION_NAME,
            .features = &more};
}

ProductSize matrix_shape(const Context& gpu) {
    const auto list = reinterpret_cast<PFN_vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR>(
        vkGetInstanceProcAddr(gpu.instance.handle,
                              "vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR"));
    uint32_t count = 0;
    VKW_CHECK(list(gpu.physical_device, &count, nullptr));
    std::vector<VkCooperativeMatrixPropertiesKHR> offers(
        count, {.sType = VK_STRUCTURE_TYPE_COOPERATIVE_MATRIX_PROPERTIES_KHR});
    VKW_CHECK(list(gpu.physical_device, &count, offers.data()));
    ProductSize best;
    for (const auto& offer : offers) {
        const bool suits = offer.scope == VK_SCOPE_SUBGROUP_KHR &&
                           offer.AType == VK_COMPONENT_TYPE_FLOAT16_KHR &&
                           offer.BType == VK_COMPONENT_TYPE_FLOAT16_KHR &&
                           offer.CType == VK_COMPONENT_TYPE_FLOAT32_KHR &&
                           offer.ResultType == VK_COMPONENT_TYPE_FLOAT32_KHR &&
                           (offer.MSize | offer.NSize | offer.KSize) % 8 == 0;
        if (suits && offer.MSize * offer.NSize * offer.KSize > best.m * best.n * best.k) {
            best = {offer.MSize, offer.NSize, offer.KSize};
        }
    }
    if (best.m == 0) {
        throw Skip{"this device has no matrices of 16-bit floats with 32-bit sums."};
    }
    return best;
}

Matrix multiply_by_subgroups(const Context& gpu, const std::filesystem::path& shader,
                             const Matrix& a, const Matrix& b,
                             const std::vector<VkDescriptorBufferInfo>& more) {
    const ProductSize shape = matrix_shape(gpu);
    const VkExtent3D groups{divide_up(b.width, shape.n), divide_up(a.height, shape.m), 1};
    const ProductSize all{groups.height * shape.m, groups.width * shape.n,
                          divide_up(a.width, shape.k) * shape.k};
    Matrix left = resized(a, all.k, all.m);
    Matrix right = resized(b, all.n, all.k);
    const Buffer right_halves = upload(gpu, cut_to_halves(right.values));
    Launch launch{
        .shader = shader,
        .buffers{whole(right_halves)},
        .constants{require_subgroups(gpu, VK_SUBGROUP_FEATURE_BASIC_BIT), shape.m, shape.n,
                   shape.k},
        .push{all.m, all.n, all.k},
        .groups = groups,
        .fills_subgroups = true,
    };
    launch.buffers.insert(launch.buffers.end(), more.begin(), more.end());
    Matrix c = resized({}, all.n, all.m);
    c.values = run_launches(gpu, {launch}, cut_to_halves(left.values), c.values);
    return resized(c, b.width, a.height);
}

} // namespace vkw
