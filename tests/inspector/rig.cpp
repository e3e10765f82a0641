#include "tests/inspector/rig.hpp"

#include "common/files.hpp"

#include <array>
#include <numeric>

namespace rig {

Rig::Rig(const Options& options) : version_{options.version} {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .apiVersion = options.version};
    VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                              .pApplicationInfo = &application};
    if (options.change_instance) {
        options.change_instance(info);
    }
    VKW_CHECK(vkCreateInstance(&info, nullptr, &instance));
    uint32_t count = 1;
    vkEnumeratePhysicalDevices(instance, &count, &physical_device);
    vkGetPhysicalDeviceProperties(physical_device, &properties);
    vkGetPhysicalDeviceMemoryProperties(physical_device, &memory_types);
    open_device(options);
}

void Rig::open_device(const Options& options) {
    std::array<VkQueueFamilyProperties, 16> families{};
    auto count = static_cast<uint32_t>(families.size());
    vkGetPhysicalDeviceQueueFamilyProperties(physical_device, &count, families.data());
    while ((families.at(compute.family).queueFlags & options.queue_flags) != options.queue_flags) {
        ++compute.family;
    }
    const std::array priorities{1.0F, 1.0F};
    std::array<VkDeviceQueueCreateInfo, 2> queues{};
    queues.fill({VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, priorities.data()});
    queues[0].queueFamilyIndex = compute.family;

    VkPhysicalDeviceVulkan12Features features_1_2{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        .timelineSemaphore = VK_TRUE,
        .bufferDeviceAddress = VK_TRUE};
    const VkPhysicalDeviceVulkan13Features features_1_3{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .pNext = &features_1_2,
        .synchronization2 = VK_TRUE};
    VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                            .queueCreateInfoCount = compute.family == 0 ? 1U : 2U,
                            .pQueueCreateInfos = queues.data()};
    if (version_ >= VK_API_VERSION_1_2) {
        info.pNext = version_ >= VK_API_VERSION_1_3 ? static_cast<const void*>(&features_1_3)
                                                    : &features_1_2;
    }
    if (options.choose_features) {
        info.pNext = options.choose_features(physical_device);
        has_addresses_ = false;
    }
    if (options.change_device) {
        options.change_device(info);
    }
    VKW_CHECK(vkCreateDevice(physical_device, &info, nullptr, &device));
    vkGetDeviceQueue(device, compute.family, 0, &compute.handle);
    vkGetDeviceQueue(device, transfer.family, 0, &transfer.handle);
}

Rig::~Rig() {
    vkDeviceWaitIdle(device);
    for (; !owned_.empty(); owned_.pop_back()) {
        owned_.back()();
    }
    vkDestroyDevice(device, nullptr);
    vkDestroyInstance(instance, nullptr);
}

VkBuffer Rig::bare_buffer(VkDeviceSize bytes, VkBufferUsageFlags usage, bool is_shared) {
    const std::array families{compute.family, transfer.family};
    is_shared &= families[0] != families[1];
    return make(vkCreateBuffer, vkDestroyBuffer,
                {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                 .size = bytes,
                 .usage = usage,
                 .sharingMode = is_shared ? VK_SHARING_MODE_CONCURRENT : VK_SHARING_MODE_EXCLUSIVE,
                 .queueFamilyIndexCount = is_shared ? 2U : 0U,
                 .pQueueFamilyIndices = families.data()});
}

VkMemoryRequirements Rig::needs(VkBuffer buffer) const {
    VkMemoryRequirements found{};
    vkGetBufferMemoryRequirements(device, buffer, &found);
    return found;
}

uint32_t Rig::type_for(uint32_t allowed, VkMemoryPropertyFlags wanted) const {
    for (uint32_t type = 0; type < memory_types.memoryTypeCount; ++type) {
        if ((allowed >> type & 1U) != 0 &&
            (memory_types.memoryTypes[type].propertyFlags & wanted) == wanted) {
            return type;
        }
    }
    throw vkw::Error{"no memory type has those flags."};
}

VkDeviceMemory Rig::allocate(VkDeviceSize bytes, uint32_t type) {
    const VkMemoryAllocateFlagsInfo flags{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                          .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    return make(
        vkAllocateMemory, vkFreeMemory,
        {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, has_addresses_ ? &flags : nullptr, bytes, type});
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the device.
std::span<uint32_t> Rig::map(VkDeviceMemory memory, std::size_t count) {
    void* mapped = nullptr;
    VKW_CHECK(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    return {static_cast<uint32_t*>(mapped), count};
}

Buffer Rig::buffer(std::size_t count, VkMemoryPropertyFlags wanted, VkBufferUsageFlags usage,
                   bool is_shared) {
    Buffer made{bare_buffer(count * sizeof(uint32_t), usage, is_shared)};
    const VkMemoryRequirements needed = needs(made.handle);
    made.memory = allocate(needed.size, type_for(needed.memoryTypeBits, wanted));
    VKW_CHECK(vkBindBufferMemory(device, made.handle, made.memory, 0));
    if ((wanted & visible) != 0) {
        made.words = map(made.memory, count);
    }
    return made;
}

Buffer Rig::numbers(std::size_t count, VkMemoryPropertyFlags wanted) {
    const Buffer made = buffer(count, wanted);
    std::iota(made.words.begin(), made.words.end(), 1);
    return made;
}

void Rig::flush(const Buffer& buffer, VkDeviceSize offset, VkDeviceSize size) {
    const VkMappedMemoryRange range{VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE, nullptr, buffer.memory,
                                    offset, size};
    VKW_CHECK(vkFlushMappedMemoryRanges(device, 1, &range));
}

void Rig::invalidate(const Buffer& buffer, VkDeviceSize offset, VkDeviceSize size) {
    const VkMappedMemoryRange range{VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE, nullptr, buffer.memory,
                                    offset, size};
    VKW_CHECK(vkInvalidateMappedMemoryRanges(device, 1, &range));
}

VkDescriptorSetLayout Rig::set_layout(const std::vector<VkDescriptorType>& types,
                                      VkDescriptorSetLayoutCreateFlags flags) {
    std::vector<VkDescriptorSetLayoutBinding> bindings(types.size());
    for (uint32_t i = 0; i < types.size(); ++i) {
        bindings[i] = {i, types[i], 1, VK_SHADER_STAGE_COMPUTE_BIT};
    }
    return make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, flags,
                 static_cast<uint32_t>(bindings.size()), bindings.data()});
}

VkPipelineLayout Rig::pipeline_layout(VkDescriptorSetLayout set, uint32_t pushed) {
    const VkPushConstantRange range{VK_SHADER_STAGE_COMPUTE_BIT, 0, pushed};
    return make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set, 1, &range});
}

Kernel Rig::kernel(const std::string& shader, VkDescriptorSetLayout set,
                   const std::vector<uint32_t>& constants) {
    constexpr auto storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    Kernel made{set != VK_NULL_HANDLE ? set : set_layout({storage, storage})};
    made.layout = pipeline_layout(made.set_layout);
    const auto code = vkw::read_words(vkw::beside_program(shader + ".spv"));
    VkShaderModule module = make(
        vkCreateShaderModule, vkDestroyShaderModule,
        {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, 4 * code.size(), code.data()});
    std::vector<VkSpecializationMapEntry> entries(constants.size());
    for (uint32_t i = 0; i < constants.size(); ++i) {
        entries[i] = {i, 4 * i, 4};
    }
    const VkSpecializationInfo special{static_cast<uint32_t>(entries.size()), entries.data(),
                                       4 * constants.size(), constants.data()};
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage{VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0,
               VK_SHADER_STAGE_COMPUTE_BIT, module, "main", constants.empty() ? nullptr : &special},
        .layout = made.layout};
    VKW_CHECK(vkCreateComputePipelines(device, {}, 1, &info, nullptr, &made.pipeline));
    owned_.emplace_back([made, this] { vkDestroyPipeline(device, made.pipeline, nullptr); });
    return made;
}

VkDescriptorPool Rig::pool(uint32_t sets, uint32_t descriptors, VkDescriptorType type) {
    const VkDescriptorPoolSize size{type, descriptors};
    return make(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr,
                 VK_DESCRIPTOR_POOL_CREATE_FREE_DESCRIPTOR_SET_BIT, sets, 1, &size});
}

VkResult Rig::try_set(VkDescriptorPool from, VkDescriptorSetLayout layout, VkDescriptorSet& made) {
    const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                           from, 1, &layout};
    return vkAllocateDescriptorSets(device, &info, &made);
}

VkDescriptorSet Rig::set(const Kernel& kernel, const std::vector<VkDescriptorBufferInfo>& ranges,
                         VkDescriptorType type) {
    VkDescriptorSet made{};
    VKW_CHECK(try_set(pool(1, 4, type), kernel.set_layout, made));
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = made,
                                     .descriptorCount = 1,
                                     .descriptorType = type};
    for (uint32_t i = 0; i < ranges.size(); ++i) {
        VkWriteDescriptorSet each = write;
        each.dstBinding = i;
        each.pBufferInfo = &ranges[i];
        vkUpdateDescriptorSets(device, 1, &each, 0, nullptr);
    }
    return made;
}

Commands Rig::record(const Queue& queue, const Recorder& recorder, VkCommandBufferLevel level) {
    const VkCommandBufferAllocateInfo info{
        VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr,
        make(vkCreateCommandPool, vkDestroyCommandPool,
             {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
              VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, queue.family}),
        level, 1};
    Commands commands{};
    VKW_CHECK(vkAllocateCommandBuffers(device, &info, &commands));
    const VkCommandBufferInheritanceInfo nothing{VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO};
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .pInheritanceInfo = &nothing};
    VKW_CHECK(vkBeginCommandBuffer(commands, &begin));
    recorder(commands);
    VKW_CHECK(vkEndCommandBuffer(commands));
    return commands;
}

void Rig::dispatch(Commands commands, const Kernel& kernel, VkDescriptorSet set, Slice slice) {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, kernel.pipeline);
    if (set != VK_NULL_HANDLE) {
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, kernel.layout, 0, 1, &set,
                                0, nullptr);
    }
    vkCmdPushConstants(commands, kernel.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof slice,
                       &slice);
    vkCmdDispatch(commands, (slice.count + 63) / 64, 1, 1);
}

void Rig::barrier(Commands commands, Scope source, Scope destination) const {
    if (version_ < VK_API_VERSION_1_3) {
        const VkMemoryBarrier all{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, source.access,
                                  destination.access};
        vkCmdPipelineBarrier(commands, source.stage, destination.stage, 0, 1, &all, 0, nullptr, 0,
                             nullptr);
        return;
    }
    const VkMemoryBarrier2 all{VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                               nullptr,
                               source.stage,
                               source.access,
                               destination.stage,
                               destination.access};
    const VkDependencyInfo dependency{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                      .memoryBarrierCount = 1,
                                      .pMemoryBarriers = &all};
    vkCmdPipelineBarrier2(commands, &dependency);
}

void Rig::barrier(Commands commands, Scope source, Scope destination, VkDescriptorBufferInfo range,
                  uint32_t from, uint32_t to) {
    const VkBufferMemoryBarrier one{VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
                                    nullptr,
                                    source.access,
                                    destination.access,
                                    from,
                                    to,
                                    range.buffer,
                                    range.offset,
                                    range.range};
    vkCmdPipelineBarrier(commands, source.stage, destination.stage, 0, 0, nullptr, 1, &one, 0,
                         nullptr);
}

void Rig::copy(Commands commands, const Buffer& from, const Buffer& to, VkDeviceSize bytes) {
    const VkBufferCopy region{.size = bytes};
    vkCmdCopyBuffer(commands, from.handle, to.handle, 1, &region);
}

void Rig::twice(Commands commands, const Buffer& from, const Buffer& to, Slice slice) {
    if (twice_.pipeline == VK_NULL_HANDLE) {
        twice_ = kernel("twice");
    }
    slice.count = slice.count != 0 ? slice.count : static_cast<uint32_t>(to.words.size());
    dispatch(commands, twice_, set(twice_, {from.all(), to.all()}), slice);
}

Commands Rig::twice_for_the_host(const Buffer& from, const Buffer& to, Slice slice) {
    return record([&](Commands commands) {
        twice(commands, from, to, slice);
        barrier(commands, shader_write, host_read);
    });
}

VkSemaphore Rig::semaphore(bool is_timeline) {
    const VkSemaphoreTypeCreateInfo type{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                         .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    return make(vkCreateSemaphore, vkDestroySemaphore,
                {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, is_timeline ? &type : nullptr});
}

VkFence Rig::submit(const Queue& queue, Commands commands, Signal wait, Signal signal) {
    VkFence fence = make(vkCreateFence, vkDestroyFence, {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO});
    const uint32_t waits = wait.semaphore != VK_NULL_HANDLE ? 1 : 0;
    const uint32_t signals = signal.semaphore != VK_NULL_HANDLE ? 1 : 0;
    if (version_ < VK_API_VERSION_1_3) {
        const VkTimelineSemaphoreSubmitInfo values{VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
                                                   nullptr,
                                                   waits,
                                                   &wait.value,
                                                   signals,
                                                   &signal.value};
        const VkSubmitInfo batch{VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                 version_ >= VK_API_VERSION_1_2 ? &values : nullptr,
                                 waits,
                                 &wait.semaphore,
                                 &wait.stage,
                                 1,
                                 &commands,
                                 signals,
                                 &signal.semaphore};
        VKW_CHECK(vkQueueSubmit(queue.handle, 1, &batch, fence));
        return fence;
    }
    const auto describe = [](Signal step) {
        return VkSemaphoreSubmitInfo{VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, nullptr,
                                     step.semaphore, step.value, step.stage};
    };
    const std::array steps{describe(wait), describe(signal)};
    const VkCommandBufferSubmitInfo recording{VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, nullptr,
                                              commands};
    const VkSubmitInfo2 batch{VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                              nullptr,
                              0,
                              waits,
                              steps.data(),
                              1,
                              &recording,
                              signals,
                              &steps[1]};
    VKW_CHECK(vkQueueSubmit2(queue.handle, 1, &batch, fence));
    return fence;
}

void Rig::wait(VkFence fence) {
    VKW_CHECK(vkWaitForFences(device, 1, &fence, VK_TRUE, UINT64_MAX));
}

std::FILE* scratch_file() {
    std::FILE* const file = std::tmpfile();
    if (file == nullptr) {
        throw vkw::Error{"there is no room for a temporary file"};
    }
    return file;
}

void expect(std::span<const uint32_t> words, uint32_t factor, uint32_t first) {
    for (const uint32_t word : words) {
        if (word != factor * first++) {
            throw vkw::Error{"the result is wrong at number " + std::to_string(first - 1)};
        }
    }
}

} // namespace rig
