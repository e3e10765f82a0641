// 32_get_address (fill). The shader has no descriptors, and reaches its numbers through a pointer.
// Make a buffer that can have an address, and get that address.
//
//   Try it:   ./workbook run 32_get_address
//   Check it: ./workbook check 32_get_address

#include "common/launch.hpp"

namespace {

// In memory that vkw::write and vkw::read can use.
vkw::Buffer create_addressed(const vkw::Context& gpu, VkDeviceSize bytes) {
    vkw::Buffer buffer{
        gpu.device, bytes, {gpu.device, vkFreeMemory}, {gpu.device, vkDestroyBuffer}};
    VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = bytes};
    // SOLUTION
    info.usage = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    // STARTER
    // info.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT; // TODO
    // END
    VKW_CHECK(vkCreateBuffer(gpu.device, &info, nullptr, buffer.handle.put()));
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(gpu.device, buffer.handle, &needs);
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(gpu.physical_device, &memory);
    VkMemoryAllocateInfo allocation{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                    .allocationSize = needs.size};
    allocation.memoryTypeIndex = vkw::find_memory_type(memory, needs.memoryTypeBits,
                                                       VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                                           VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    // SOLUTION
    const VkMemoryAllocateFlagsInfo flags{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                          .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    allocation.pNext = &flags;
    // STARTER
    // // TODO
    // END
    VKW_CHECK(vkAllocateMemory(gpu.device, &allocation, nullptr, buffer.memory.put()));
    VKW_CHECK(vkBindBufferMemory(gpu.device, buffer.handle, buffer.memory, 0));
    return buffer;
}

VkDeviceAddress address_of(const vkw::Buffer& buffer) {
    // SOLUTION
    const VkBufferDeviceAddressInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                         .buffer = buffer.handle};
    return vkGetBufferDeviceAddress(buffer.device, &info);
    // STARTER
    // throw vkw::Error{"address_of is not written yet."};
    // END
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Doubles each number.", {{"FILE", "A file of numbers"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto given = vkw::numbers_from_file(options, 0, {1, 2, 3});
        VkPhysicalDeviceVulkan12Features features{
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
            .bufferDeviceAddress = VK_TRUE};
        const vkw::Context gpu{options, {}, {.features = &features}};
        const auto numbers = create_addressed(gpu, given.size() * sizeof(float));
        vkw::write(numbers, given);
        const VkDeviceAddress address = address_of(numbers);
        const vkw::Recorder twice = vkw::prepare(
            gpu, {.shader = "get_address.spv",
                  .push{static_cast<uint32_t>(address), static_cast<uint32_t>(address >> 32U),
                        static_cast<uint32_t>(given.size())},
                  .groups{vkw::group_count(gpu, given.size(), 64), 1, 1}});
        const auto all = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
            twice(commands);
            vkw::record_host_barrier(commands);
        });
        vkw::submit_and_wait(gpu, all);
        vkw::print_numbers("out:", vkw::read<float>(numbers));
    });
}
