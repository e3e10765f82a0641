#include "tools/inspector/trace/recorder.hpp"

#include "tools/inspector/platform/platform.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

namespace inspector::trace {
namespace {

constexpr Stage this_stage = Stage::strict;
constexpr uint64_t launches_size = (most_launches + 1) * sizeof(Launch);

constexpr uint64_t in_pages(uint64_t size) {
    return (size + platform::page_size - 1) / platform::page_size * platform::page_size;
}

constexpr uint64_t control_size = in_pages(sizeof(Control));
constexpr uint64_t extents_size = in_pages(table_size * sizeof(Extent));
constexpr uint64_t log_size =
    in_pages(launches_size + (most_records + uint64_t{1}) * sizeof(Record));

constexpr const char* host_memory = VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME;
constexpr auto host_pages = VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT;

void record_barrier(VkCommandBuffer commands, VkPipelineStageFlags destination) {
    const VkMemoryBarrier all{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                              VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    NEXT(vkCmdPipelineBarrier, commands)
    (commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, destination, 0, 1, &all, 0, nullptr, 0, nullptr);
}

} // namespace

WithAddresses::WithAddresses(VkPhysicalDevice physical_device, const VkDeviceCreateInfo& given)
    : info{given} {
    VkPhysicalDeviceProperties properties{};
    NEXT(vkGetPhysicalDeviceProperties, physical_device)(physical_device, &properties);
    if (properties.apiVersion < VK_API_VERSION_1_2) {
        return;
    }
    VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &own_};
    NEXT(vkGetPhysicalDeviceFeatures2, physical_device)(physical_device, &features);
    is_possible =
        own_.bufferDeviceAddress == VK_TRUE &&
        std::ranges::count(items(info.ppEnabledExtensionNames, info.enabledExtensionCount),
                           std::string_view{"VK_EXT_buffer_device_address"}) == 0;
    // A feature may be named once. The chain is validation's copy, so it can be written to.
    void* const chain = const_cast<void*>(info.pNext);
    VkBool32* named = nullptr;
    if (auto* all = find_output<VkPhysicalDeviceVulkan12Features>(
            chain, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES)) {
        named = &all->bufferDeviceAddress;
    } else if (auto* one = find_output<decltype(own_)>(chain, own_.sType)) {
        named = &one->bufferDeviceAddress;
    }
    if (is_possible && named == nullptr) {
        own_ = {own_.sType, chain, VK_TRUE};
        info.pNext = &own_;
    } else if (is_possible && *named == VK_FALSE) {
        *(borrowed_ = named) = VK_TRUE;
    }
    // Every lavapipe has this extension, and there a buffer's address is the CPU's.
    can_borrow_pages = is_possible && properties.vendorID == VK_VENDOR_ID_MESA &&
                       properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    const auto asked = items(info.ppEnabledExtensionNames, info.enabledExtensionCount);
    if (can_borrow_pages && std::ranges::count(asked, std::string_view{host_memory}) == 0) {
        extensions_.assign(asked.begin(), asked.end());
        extensions_.push_back(host_memory);
        info.ppEnabledExtensionNames = extensions_.data();
        ++info.enabledExtensionCount;
    }
}

WithAddresses::~WithAddresses() {
    if (borrowed_ != nullptr) {
        *borrowed_ = VK_FALSE;
    }
}

// The GPU hammers the first two buffers, and the CPU reads the log. Untouched pages cost nothing.
// Their addresses go into each shader. If those are the same in every run, then so is the shader,
// and the driver's cache saves compiling it again, which is half the time of a short run.
std::unique_ptr<Recorder> Recorder::make(VkPhysicalDevice physical_device, VkDevice device,
                                         bool can_borrow_pages) {
    auto made = std::make_unique<Recorder>(device);
    constexpr uint64_t whole_size = control_size + extents_size + log_size;
    if (auto* pages = can_borrow_pages ? platform::map_in_the_usual_place(whole_size) : nullptr) {
        made->pages_ = {pages, whole_size};
    }
    const auto pages_at = [&](uint64_t offset) {
        return made->pages_.empty() ? nullptr : &made->pages_[offset];
    };
    if (!made->allocate(physical_device, made->control_, control_size,
                        VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, pages_at(0)) ||
        !made->allocate(physical_device, made->table_, extents_size,
                        VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, pages_at(control_size)) ||
        !made->allocate(physical_device, made->log_, log_size, VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
                        pages_at(control_size + extents_size))) {
        return nullptr;
    }
    made->clear();
    return made;
}

bool Recorder::allocate(VkPhysicalDevice physical_device, Storage& storage, uint64_t size,
                        VkMemoryPropertyFlags preferred, void* pages) {
    const VkExternalMemoryBufferCreateInfo external{
        VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO, nullptr, host_pages};
    const VkImportMemoryHostPointerInfoEXT borrowed{
        VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT, nullptr, host_pages, pages};
    const VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .pNext = pages != nullptr ? &external : nullptr,
        .size = size,
        .usage = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    if (NEXT(vkCreateBuffer, device_)(device_, &info, nullptr, &storage.buffer) != VK_SUCCESS) {
        storage.buffer = VK_NULL_HANDLE;
        return false;
    }
    VkMemoryRequirements needs{};
    NEXT(vkGetBufferMemoryRequirements, device_)(device_, storage.buffer, &needs);
    VkPhysicalDeviceMemoryProperties memory{};
    NEXT(vkGetPhysicalDeviceMemoryProperties, physical_device)(physical_device, &memory);
    const VkMemoryAllocateFlagsInfo flags{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                          pages != nullptr ? &borrowed : nullptr,
                                          VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    constexpr VkMemoryPropertyFlags coherent =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    for (const VkMemoryPropertyFlags wanted : {coherent | preferred, coherent}) {
        for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
            const VkMemoryAllocateInfo allocation{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags,
                                                  needs.size, type};
            VkDeviceMemory handle{};
            if (storage.memory == VK_NULL_HANDLE && (needs.memoryTypeBits >> type & 1U) != 0 &&
                (memory.memoryTypes[type].propertyFlags & wanted) == wanted &&
                NEXT(vkAllocateMemory, device_)(device_, &allocation, nullptr, &handle) ==
                    VK_SUCCESS) {
                storage.memory = handle;
            }
        }
    }
    if (storage.memory == VK_NULL_HANDLE ||
        NEXT(vkBindBufferMemory, device_)(device_, storage.buffer, storage.memory, 0) !=
            VK_SUCCESS ||
        NEXT(vkMapMemory, device_)(device_, storage.memory, 0, VK_WHOLE_SIZE, 0, &storage.mapped) !=
            VK_SUCCESS) {
        return false;
    }
    const VkBufferDeviceAddressInfo which{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr,
                                          storage.buffer};
    storage.address = NEXT(vkGetBufferDeviceAddress, device_)(device_, &which);
    return true;
}

Recorder::~Recorder() {
    for (const Storage& storage : {control_, table_, log_}) {
        NEXT(vkDestroyBuffer, device_)(device_, storage.buffer, nullptr);
        NEXT(vkFreeMemory, device_)(device_, storage.memory, nullptr);
    }
    if (!pages_.empty()) {
        platform::unmap(pages_.data(), pages_.size());
    }
}

Addresses Recorder::addresses() const {
    return {control_.address, log_.address, log_.address + launches_size, table_.address};
}

uint32_t Recorder::record_start(VkCommandBuffer commands, uint32_t first_group) {
    const std::array words{++serial_, first_group};
    const VkBufferCopy count{offsetof(Control, records), offsetof(Control, first_record), 4};
    record_barrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT);
    NEXT(vkCmdUpdateBuffer, commands)
    (commands, control_.buffer, offsetof(Control, serial), sizeof words, words.data());
    NEXT(vkCmdCopyBuffer, commands)(commands, control_.buffer, control_.buffer, 1, &count);
    record_barrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT);
    return serial_;
}

void Recorder::record_end(VkCommandBuffer commands) const {
    record_barrier(commands, VK_PIPELINE_STAGE_HOST_BIT);
}

std::vector<Run> Recorder::runs() const {
    const Control counts = control();
    const auto* const bytes = static_cast<const std::byte*>(log_.mapped);
    const auto* const launches = reinterpret_cast<const Launch*>(bytes);
    const auto* const records = reinterpret_cast<const Record*>(bytes + launches_size);
    // Once the launches overflow, nothing says where the last one's records end.
    const uint32_t known = std::min(counts.launches, most_launches - 1);
    std::vector<Run> runs;
    for (uint32_t i = 0; i < known; ++i) {
        const uint32_t next =
            i + 1 < counts.launches ? launches[i + 1].first_record : counts.records;
        const uint32_t end = std::min(next, most_records);
        runs.push_back(
            {launches[i], {records + std::min(launches[i].first_record, end), records + end}});
    }
    return runs;
}

bool Recorder::is_full() const {
    return control().records > most_records || control().launches >= most_launches;
}

void Recorder::clear() {
    control() = {};
}

} // namespace inspector::trace
