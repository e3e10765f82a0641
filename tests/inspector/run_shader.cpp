// run_shader SPV [GROUPS]: runs a shader with what traced/prelude.glsl declares, and prints `to` and
// `texels`. Every feature is on, but for robustness and addresses.

#include "tests/inspector/rig.hpp"

#include <algorithm>
#include <array>
#include <iostream>

namespace {

using namespace rig;

constexpr uint32_t count = 200;

struct Features {
    VkPhysicalDeviceVulkan12Features of_1_2{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceVulkan11Features of_1_1{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                                            &of_1_2};
    VkPhysicalDeviceFeatures2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &of_1_1};
};

void run(const std::string& path, uint32_t groups) {
    Features features;
    Rig gpu{{.version = VK_API_VERSION_1_2, .choose_features = [&](VkPhysicalDevice device) {
                 vkGetPhysicalDeviceFeatures2(device, &features.all);
                 features.all.features.robustBufferAccess = VK_FALSE;
                 features.of_1_2.bufferDeviceAddress = VK_FALSE;
                 features.of_1_2.bufferDeviceAddressCaptureReplay = VK_FALSE;
                 features.of_1_2.bufferDeviceAddressMultiDevice = VK_FALSE;
                 features.all.features.sparseBinding = VK_FALSE;
                 return &features.all;
             }}};
    const Buffer from = gpu.numbers(count);
    const Buffer to = gpu.buffer(count);
    const Buffer half = gpu.buffer(count);
    const Buffer texels = gpu.numbers(count);
    std::ranges::fill(to.words, 0);
    std::ranges::fill(half.words.first(count / 2), 1);
    VkBufferView view = gpu.make(vkCreateBufferView, vkDestroyBufferView,
                                 {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                  .buffer = texels.handle,
                                  .format = VK_FORMAT_R32_UINT,
                                  .range = VK_WHOLE_SIZE});

    constexpr auto storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    const std::vector types{storage,
                            storage,
                            storage,
                            storage,
                            VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER,
                            VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER};
    const std::array ranges{from.all(), to.all(), half.all(), to.all(), texels.all(), from.all()};
    const std::array<VkDescriptorPoolSize, 3> sizes{{{storage, 4}, {types[4], 1}, {types[5], 1}}};
    const Kernel kernel =
        gpu.kernel(path.substr(0, path.rfind('.')), gpu.set_layout(types), {64, 64});
    VkDescriptorSet set{};
    VKW_CHECK(gpu.try_set(gpu.make(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                   {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1,
                                    sizes.size(), sizes.data()}),
                          kernel.set_layout, set));
    for (uint32_t i = 0; i < types.size(); ++i) {
        const VkWriteDescriptorSet write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                         nullptr,
                                         set,
                                         i,
                                         0,
                                         1,
                                         types[i],
                                         nullptr,
                                         &ranges[i],
                                         &view};
        vkUpdateDescriptorSets(gpu.device, 1, &write, 0, nullptr);
    }
    gpu.run([&](Commands commands) {
        Rig::dispatch(commands, kernel, set, {0, 64 * groups});
        gpu.barrier(commands, shader_write, host_read);
    });
    for (const Buffer& buffer : {to, texels}) {
        for (const uint32_t word : buffer.words) {
            std::cout << word << ' ';
        }
        std::cout << '\n';
    }
}

} // namespace

int main(int argc, char** argv) {
    try {
        run(argc > 1 ? argv[1] : "", argc > 2 ? static_cast<uint32_t>(std::stoul(argv[2])) : 4);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
