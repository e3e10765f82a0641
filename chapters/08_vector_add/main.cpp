// Chapter 08: the whole program in one file. It needs only Vulkan and the standard library.

#include <vulkan/vulkan.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

// ---- Errors ------------------------------------------------------------------------------------

struct SetupError : std::runtime_error { // Exit status 2; any other exception gives 1.
    using std::runtime_error::runtime_error;
};

void check(VkResult result, const std::string& call, int line) {
    if (result == VK_SUCCESS) {
        return;
    }
    const std::string failure = call.substr(0, call.find('(')) + " returned " +
                                std::to_string(result) + " at " __FILE__ ":" +
                                std::to_string(line) + "\n  ";
    switch (result) {
    case VK_ERROR_INCOMPATIBLE_DRIVER:
    case VK_ERROR_INITIALIZATION_FAILED:
        throw SetupError{failure + "No Vulkan driver would start. Install one that needs no GPU: "
                                   "lavapipe (Debian: mesa-vulkan-drivers). ./workbook doctor says "
                                   "more."};
    case VK_ERROR_LAYER_NOT_PRESENT:
        throw SetupError{failure + "The validation layer is missing. Install it (Debian: "
                                   "vulkan-validationlayers). ./workbook doctor says more."};
    case VK_ERROR_OUT_OF_HOST_MEMORY:
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        throw std::runtime_error{failure + "Memory ran out. Give fewer numbers."};
    default:
        throw std::runtime_error{failure + "See \"Return Codes\" in the specification."};
    }
}

// [check-and-create]
#define CHECK(call) check((call), #call, __LINE__)

// A failed call leaves its output undefined, and tear-down must not take that for a handle.
template <typename T>
VkResult null_if_failed(T& handle, VkResult result) {
    handle = result == VK_SUCCESS ? handle : T{};
    return result;
}

#define CREATE(handle, call) check(null_if_failed((handle), (call)), #call, __LINE__)
// [check-and-create]

// ---- Input and output --------------------------------------------------------------------------

constexpr const char* usage = "Adds two vectors on the GPU, as 32-bit floats (about 7 digits).\n"
                              "Usage: ch08_vector_add [--device DEVICE] [A B]\n\n"
                              "  A B       Text files of as many numbers each (default: 0 to 15, "
                              "and 15 to 0)\n"
                              "  --device  The device to use: its index, or part of its name\n";

struct Options {
    bool help = false;
    std::string device;
    std::vector<std::string> files;
};

Options read_options(const std::vector<std::string>& words) {
    Options options;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (words[i] == "--help" || words[i] == "-h") {
            return {.help = true};
        }
        if (words[i] == "--device" && i + 1 < words.size()) {
            options.device = words[++i];
        } else if (words[i].starts_with("--device=")) {
            options.device = words[i].substr(words[i].find('=') + 1);
        } else if (words[i].starts_with("--")) {
            throw SetupError{words[i] + " is unknown, or lacks its value.\n" + usage};
        } else {
            options.files.push_back(words[i]);
        }
    }
    if (!options.files.empty() && options.files.size() != 2) {
        throw SetupError{std::string{"give two files, or none.\n"} + usage};
    }
    return options;
}

std::ifstream open_file(const std::filesystem::path& path, const std::string& advice) {
    std::ifstream file{path, std::ios::binary};
    file.peek(); // A folder opens, and fails only when it is read.
    if (file.fail()) {
        throw SetupError{"cannot read " + path.string() + ": " + std::strerror(errno) + advice};
    }
    return file;
}

float parse_number(std::string token, const std::string& path, std::size_t line) {
    const char* const first = token.data() + (token[0] == '+' && token[1] != '-' ? 1 : 0);
    const char* const last = token.data() + token.size();
    float value = 0;
    const auto [end, error] = std::from_chars(first, last, value);
    if (error == std::errc{} && end == last && std::isfinite(value)) {
        return value;
    }
    const std::string place = path + ":" + std::to_string(line) + ": ";
    if (token.starts_with("\xFF\xFE") || token.starts_with("\xFE\xFF")) {
        throw std::runtime_error{place + "the file is saved as UTF-16. Save it as UTF-8."};
    }
    if (error == std::errc::result_out_of_range && end == last) {
        throw std::runtime_error{place + token +
                                 " is outside the range of a float, "
                                 "1e-45 to 3.4e38 in size."};
    }
    std::ranges::replace_if(
        token, [](char c) { return c < ' ' || c > '~'; }, '?');
    throw std::runtime_error{place + "\"" + token.substr(0, 40) + "\" is not a number. Write " +
                             "numbers like 12, -0.5 or 1e3, with white space between them."};
}

std::vector<float> read_numbers(const std::string& path, std::size_t most) {
    constexpr std::size_t longest_token = 400;
    std::ifstream file = open_file(path, ". Check the name.");
    std::streambuf& bytes = *file.rdbuf();
    std::vector<float> numbers;
    std::string token;
    std::size_t line = 1;
    for (int previous = 0, c = 0; c != EOF; previous = c) {
        c = bytes.sbumpc();
        if (c != EOF && std::isspace(c) == 0) {
            token.push_back(static_cast<char>(c));
            if (c == 0xBF && token == "\xEF\xBB\xBF") { // A byte-order mark.
                token.clear();
            } else if (token.size() > longest_token) {
                throw std::runtime_error{path + ":" + std::to_string(line) +
                                         ": over 400 characters " +
                                         "in a row are not a number. Is this a text file?"};
            }
            continue;
        }
        if (!token.empty()) {
            if (numbers.size() == most) {
                throw std::runtime_error{path + " has more numbers than the device can hold, " +
                                         std::to_string(most) + ". Split the files."};
            }
            numbers.push_back(parse_number(token, path, line));
            token.clear();
        }
        line += c == '\r' || (c == '\n' && previous != '\r') ? 1 : 0;
    }
    if (numbers.empty()) {
        throw std::runtime_error{path + " is empty. It needs at least one number."};
    }
    return numbers;
}

using Vectors = std::array<std::vector<float>, 2>;

Vectors read_vectors(const std::vector<std::string>& files, std::size_t most) {
    Vectors vectors;
    auto& [a, b] = vectors;
    if (files.empty()) {
        for (int i = 0; i < 16; ++i) {
            a.push_back(static_cast<float>(i));
            b.push_back(static_cast<float>(15 - i));
        }
        return vectors;
    }
    a = read_numbers(files[0], most);
    b = read_numbers(files[1], most);
    if (a.size() != b.size()) {
        throw std::runtime_error{"the lengths differ: " + files[0] + " ends at number " +
                                 std::to_string(a.size()) + " and " + files[1] + " at number " +
                                 std::to_string(b.size()) + ". Give files of equal length."};
    }
    return vectors;
}

void print_sums(const std::vector<float>& sums) {
    std::string line = "out:";
    for (std::size_t i = 0; i < sums.size(); ++i) {
        if (!std::isfinite(sums[i])) {
            throw std::runtime_error{"sum number " + std::to_string(i + 1) +
                                     " is beyond 3.4e38, the most that a float holds. Scale down."};
        }
        // to_chars gives every digit that the float has; %g and std::cout stop at six.
        std::array<char, 64> digits{' '};
        line.append(digits.data(), std::to_chars(&digits[1], digits.data() + digits.size(), sums[i],
                                                 std::chars_format::fixed)
                                       .ptr);
    }
    if (std::puts(line.c_str()) == EOF || std::fflush(stdout) == EOF) {
        throw std::runtime_error{std::string{"cannot write the sums: "} + std::strerror(errno)};
    }
}

std::vector<uint32_t> read_spirv(const std::filesystem::path& path) {
    std::ifstream file = open_file(path, ". Build the program again to compile it.");
    const auto bytes = std::filesystem::file_size(path);
    std::vector<uint32_t> words(bytes / sizeof(uint32_t));
    file.read(reinterpret_cast<char*>(words.data()),
              static_cast<std::streamsize>(words.size() * sizeof(uint32_t)));
    std::size_t next = 5; // Step over the header, then from instruction to instruction.
    while (next < words.size() && (words[next] >> 16) != 0) {
        next += words[next] >> 16;
    }
    constexpr uint32_t function_end = 0x00010038;
    if (!file || bytes % sizeof(uint32_t) != 0 || next != words.size() || words[0] != 0x07230203 ||
        words.back() != function_end) {
        throw SetupError{path.string() + " is damaged. Delete it and build the program again."};
    }
    return words;
}

// ---- Vulkan ------------------------------------------------------------------------------------

// [objects]
// Every object that we must destroy, in the order of creation. All start as null handles.
struct Objects {
    VkInstance instance{};
    VkDebugUtilsMessengerEXT messenger{};
    VkDevice device{};
    std::array<VkBuffer, 2> buffers{};
    VkDeviceMemory memory{};
    VkDescriptorSetLayout set_layout{};
    VkDescriptorPool descriptor_pool{};
    VkPipelineLayout pipeline_layout{};
    VkShaderModule shader{};
    VkPipeline pipeline{};
    VkCommandPool command_pool{};
    VkFence fence{};
};
// [objects]

// [tear-down]
// Destroying a null handle does nothing, so this also cleans up after a failure half-way.
void destroy(const Objects& vk) {
    if (vk.device != VK_NULL_HANDLE) {
        // Nothing may be in use. If even this wait fails, all that is left is to destroy anyway.
        if (vkDeviceWaitIdle(vk.device) != VK_SUCCESS) {
            std::fputs("warning: the device did not become idle\n", stderr);
        }
        vkDestroyFence(vk.device, vk.fence, nullptr);
        vkDestroyCommandPool(vk.device, vk.command_pool, nullptr); // Frees its command buffer.
        vkDestroyPipeline(vk.device, vk.pipeline, nullptr);
        vkDestroyShaderModule(vk.device, vk.shader, nullptr);
        vkDestroyPipelineLayout(vk.device, vk.pipeline_layout, nullptr);
        vkDestroyDescriptorPool(vk.device, vk.descriptor_pool, nullptr); // Frees its set.
        vkDestroyDescriptorSetLayout(vk.device, vk.set_layout, nullptr);
        for (VkBuffer buffer : vk.buffers) {
            vkDestroyBuffer(vk.device, buffer, nullptr);
        }
        vkFreeMemory(vk.device, vk.memory, nullptr); // Unmaps it too.
        vkDestroyDevice(vk.device, nullptr);         // After all of its children.
    }
    if (vk.messenger != VK_NULL_HANDLE) {
        const auto destroy_messenger = reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
            vkGetInstanceProcAddr(vk.instance, "vkDestroyDebugUtilsMessengerEXT"));
        destroy_messenger(vk.instance, vk.messenger, nullptr);
    }
    vkDestroyInstance(vk.instance, nullptr);
}
// [tear-down]

VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                          VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                          const VkDebugUtilsMessengerCallbackDataEXT* data,
                                          void* user_data) {
    std::fprintf(stderr, "validation: %s\n", data->pMessage);
    if (severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT) {
        const auto& vk = *static_cast<const Objects*>(user_data);
        if (vk.pipeline_layout != VK_NULL_HANDLE && vk.pipeline == VK_NULL_HANDLE) {
            std::fputs("If add.spv is damaged, delete it and build the program again.\n", stderr);
        }
        std::_Exit(1); // The driver may crash on the bad call, so it never gets there.
    }
    return VK_FALSE;
}

template <typename T, typename Function, typename... Arguments>
std::vector<T> enumerate(Function list, Arguments... arguments) {
    std::vector<T> items;
    VkResult fetch = VK_INCOMPLETE;
    while (fetch == VK_INCOMPLETE) {
        uint32_t count = 0;
        CHECK(list(arguments..., &count, nullptr));
        items.resize(count);
        fetch = list(arguments..., &count, items.data());
        items.resize(count);
    }
    CHECK(fetch);
    return items;
}

bool offers(const std::vector<VkExtensionProperties>& extensions, std::string_view name) {
    return std::ranges::any_of(extensions, [&](const auto& e) { return e.extensionName == name; });
}

void create_instance(Objects& vk) {
    std::vector<const char*> layers;
    std::vector<const char*> extensions;
#ifndef NDEBUG
    layers.push_back("VK_LAYER_KHRONOS_validation");
    extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
#endif
    VkInstanceCreateFlags flags = 0;
    if (offers(enumerate<VkExtensionProperties>(vkEnumerateInstanceExtensionProperties, nullptr),
               VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
        extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
        flags |= VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
    }
    const VkDebugUtilsMessengerCreateInfoEXT messenger_info{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = on_message,
        .pUserData = &vk,
    };
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
        .pApplicationName = "Chapter 08",
        .apiVersion = VK_API_VERSION_1_3,
    };
    const VkInstanceCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = layers.empty() ? nullptr : &messenger_info,
        .flags = flags,
        .pApplicationInfo = &application,
        .enabledLayerCount = static_cast<uint32_t>(layers.size()),
        .ppEnabledLayerNames = layers.data(),
        .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
        .ppEnabledExtensionNames = extensions.data(),
    };
    CREATE(vk.instance, vkCreateInstance(&info, nullptr, &vk.instance));
    if (!layers.empty()) {
        const auto create_messenger = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
            vkGetInstanceProcAddr(vk.instance, "vkCreateDebugUtilsMessengerEXT"));
        CREATE(vk.messenger,
               create_messenger(vk.instance, &messenger_info, nullptr, &vk.messenger));
    }
}

struct Choice {
    VkPhysicalDevice device{};
    VkPhysicalDeviceProperties properties{};
    uint32_t family{};
};

bool is_wanted(std::string wanted, std::size_t index, std::string name) {
    if (!wanted.empty() && wanted.find_first_not_of("0123456789") == std::string::npos) {
        return wanted == std::to_string(index);
    }
    for (std::string* text : {&wanted, &name}) {
        std::ranges::transform(*text, text->begin(),
                               [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    }
    return name.find(wanted == "lavapipe" ? "llvmpipe" : wanted) != std::string::npos;
}

Choice pick_device(VkInstance instance, const std::string& wanted) {
    const auto devices = enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance);
    for (const auto type :
         {VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
          VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU, VK_PHYSICAL_DEVICE_TYPE_OTHER,
          VK_PHYSICAL_DEVICE_TYPE_CPU}) {
        for (std::size_t index = 0; index < devices.size(); ++index) {
            Choice choice{.device = devices[index]};
            vkGetPhysicalDeviceProperties(choice.device, &choice.properties);
            uint32_t count = 0;
            vkGetPhysicalDeviceQueueFamilyProperties(choice.device, &count, nullptr);
            std::vector<VkQueueFamilyProperties> families(count);
            vkGetPhysicalDeviceQueueFamilyProperties(choice.device, &count, families.data());
            while (choice.family < count &&
                   (families[choice.family].queueFlags & VK_QUEUE_COMPUTE_BIT) == 0) {
                ++choice.family;
            }
            if (choice.properties.deviceType == type && choice.family < count &&
                choice.properties.apiVersion >= VK_API_VERSION_1_3 &&
                is_wanted(wanted, index, choice.properties.deviceName)) {
                return choice;
            }
        }
    }
    throw SetupError{wanted.empty() ? "no device computes with Vulkan 1.3. "
                                      "./workbook doctor says what to install."
                                    : "no Vulkan 1.3 device matches --device " + wanted +
                                          ". Chapter 01 lists the devices."};
}

VkQueue create_device(Objects& vk, const Choice& choice) {
    const char* const subset = "VK_KHR_portability_subset";
    const auto extensions = enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties,
                                                             choice.device, nullptr);
    const float priority = 1.0F;
    const VkDeviceQueueCreateInfo queue_info{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = choice.family,
        .queueCount = 1,
        .pQueuePriorities = &priority,
    };
    const VkPhysicalDeviceVulkan13Features features{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .synchronization2 = VK_TRUE,
    };
    const VkDeviceCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &features,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue_info,
        .enabledExtensionCount = offers(extensions, subset) ? 1U : 0U,
        .ppEnabledExtensionNames = &subset,
    };
    CREATE(vk.device, vkCreateDevice(choice.device, &info, nullptr, &vk.device));
    VkQueue queue{};
    vkGetDeviceQueue(vk.device, choice.family, 0, &queue);
    return queue;
}

// The heap of this type bounds the allocation, so it is chosen and measured in one place.
uint32_t find_memory_type(VkPhysicalDevice device, uint32_t allowed, VkDeviceSize bytes) {
    constexpr VkMemoryPropertyFlags wanted =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(device, &memory);
    for (uint32_t index = 0; index < memory.memoryTypeCount; ++index) {
        const VkMemoryType type = memory.memoryTypes[index];
        if ((allowed & (1U << index)) != 0 && (type.propertyFlags & wanted) == wanted &&
            memory.memoryHeaps[type.heapIndex].size >= bytes) {
            return index;
        }
    }
    throw std::runtime_error{"the vectors are more than the device can hold. Split the files."};
}

// [upload]
// Returns the mapping, which starts with the first vector and stays valid until the memory is freed.
const void* upload(Objects& vk, VkPhysicalDevice physical_device, const Vectors& vectors) {
    const VkBufferCreateInfo buffer_info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = vectors[0].size() * sizeof(float),
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
        .sharingMode = VK_SHARING_MODE_EXCLUSIVE,
    };
    std::array<VkDeviceSize, 2> offsets{};
    VkDeviceSize total = 0;
    uint32_t allowed_types = ~0U;
    for (std::size_t i = 0; i < 2; ++i) {
        CREATE(vk.buffers[i], vkCreateBuffer(vk.device, &buffer_info, nullptr, &vk.buffers[i]));
        VkMemoryRequirements needs{};
        vkGetBufferMemoryRequirements(vk.device, vk.buffers[i], &needs);
        offsets[i] = (total + needs.alignment - 1) / needs.alignment * needs.alignment;
        total = offsets[i] + needs.size;
        allowed_types &= needs.memoryTypeBits;
    }
    const VkMemoryAllocateInfo memory_info{
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = total,
        .memoryTypeIndex = find_memory_type(physical_device, allowed_types, total),
    };
    CREATE(vk.memory, vkAllocateMemory(vk.device, &memory_info, nullptr, &vk.memory));
    void* mapped = nullptr;
    CHECK(vkMapMemory(vk.device, vk.memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    for (std::size_t i = 0; i < 2; ++i) {
        CHECK(vkBindBufferMemory(vk.device, vk.buffers[i], vk.memory, offsets[i]));
        std::memcpy(static_cast<char*>(mapped) + offsets[i], vectors[i].data(), buffer_info.size);
    }
    return mapped;
}
// [upload]

// [describe-buffers]
VkDescriptorSet describe_buffers(Objects& vk) {
    constexpr auto type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    std::array<VkDescriptorSetLayoutBinding, 2> bindings{};
    for (uint32_t i = 0; i < 2; ++i) {
        bindings[i] = {
            .binding = i,
            .descriptorType = type,
            .descriptorCount = 1,
            .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT,
        };
    }
    const VkDescriptorSetLayoutCreateInfo layout_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = 2,
        .pBindings = bindings.data(),
    };
    CREATE(vk.set_layout,
           vkCreateDescriptorSetLayout(vk.device, &layout_info, nullptr, &vk.set_layout));

    const VkDescriptorPoolSize size{.type = type, .descriptorCount = 2};
    const VkDescriptorPoolCreateInfo pool_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1,
        .poolSizeCount = 1,
        .pPoolSizes = &size,
    };
    CREATE(vk.descriptor_pool,
           vkCreateDescriptorPool(vk.device, &pool_info, nullptr, &vk.descriptor_pool));

    const VkDescriptorSetAllocateInfo set_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = vk.descriptor_pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &vk.set_layout,
    };
    VkDescriptorSet set{};
    CHECK(vkAllocateDescriptorSets(vk.device, &set_info, &set));
    for (uint32_t i = 0; i < 2; ++i) {
        const VkDescriptorBufferInfo range{.buffer = vk.buffers[i], .range = VK_WHOLE_SIZE};
        const VkWriteDescriptorSet write{
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = set,
            .dstBinding = i,
            .descriptorCount = 1,
            .descriptorType = type,
            .pBufferInfo = &range,
        };
        vkUpdateDescriptorSets(vk.device, 1, &write, 0, nullptr);
    }
    return set;
}
// [describe-buffers]

// [create-pipeline]
void create_pipeline(Objects& vk, const std::vector<uint32_t>& spirv) {
    const VkPipelineLayoutCreateInfo layout_info{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &vk.set_layout,
    };
    CREATE(vk.pipeline_layout,
           vkCreatePipelineLayout(vk.device, &layout_info, nullptr, &vk.pipeline_layout));

    const VkShaderModuleCreateInfo shader_info{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = spirv.size() * sizeof(uint32_t),
        .pCode = spirv.data(),
    };
    CREATE(vk.shader, vkCreateShaderModule(vk.device, &shader_info, nullptr, &vk.shader));

    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = VK_SHADER_STAGE_COMPUTE_BIT,
            .module = vk.shader,
            .pName = "main",
        },
        .layout = vk.pipeline_layout,
    };
    CREATE(vk.pipeline,
           vkCreateComputePipelines(vk.device, VK_NULL_HANDLE, 1, &info, nullptr, &vk.pipeline));
}
// [create-pipeline]

// [record-commands]
VkCommandBuffer record(Objects& vk, const Choice& choice, VkDescriptorSet set, std::size_t count) {
    const VkCommandPoolCreateInfo pool_info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .queueFamilyIndex = choice.family,
    };
    CREATE(vk.command_pool, vkCreateCommandPool(vk.device, &pool_info, nullptr, &vk.command_pool));
    const VkCommandBufferAllocateInfo buffer_info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = vk.command_pool,
        .level = VK_COMMAND_BUFFER_LEVEL_PRIMARY,
        .commandBufferCount = 1,
    };
    VkCommandBuffer commands{};
    CHECK(vkAllocateCommandBuffers(vk.device, &buffer_info, &commands));

    // Five million numbers would want 78,125 groups, and a device may allow only 65,535.
    const auto groups = static_cast<uint32_t>(std::min<std::size_t>(
        (count + 63) / 64, choice.properties.limits.maxComputeWorkGroupCount[0]));
    const VkMemoryBarrier2 to_host{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
        .srcAccessMask = VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_2_HOST_BIT,
        .dstAccessMask = VK_ACCESS_2_HOST_READ_BIT,
    };
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
        .memoryBarrierCount = 1,
        .pMemoryBarriers = &to_host,
    };
    const VkCommandBufferBeginInfo begin{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
    };
    CHECK(vkBeginCommandBuffer(commands, &begin));
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, vk.pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, vk.pipeline_layout, 0, 1,
                            &set, 0, nullptr);
    vkCmdDispatch(commands, groups, 1, 1);
    vkCmdPipelineBarrier2(commands, &dependency);
    CHECK(vkEndCommandBuffer(commands));
    return commands;
}
// [record-commands]

// [submit-and-wait]
void submit_and_wait(Objects& vk, VkQueue queue, VkCommandBuffer commands) {
    const VkFenceCreateInfo fence_info{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    CREATE(vk.fence, vkCreateFence(vk.device, &fence_info, nullptr, &vk.fence));
    const VkCommandBufferSubmitInfo recording{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
        .commandBuffer = commands,
    };
    const VkSubmitInfo2 batch{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
        .commandBufferInfoCount = 1,
        .pCommandBufferInfos = &recording,
    };
    CHECK(vkQueueSubmit2(queue, 1, &batch, vk.fence));
    CHECK(vkWaitForFences(vk.device, 1, &vk.fence, VK_TRUE, UINT64_MAX));
}
// [submit-and-wait]

// [add-vectors]
void add_vectors(Objects& vk, const Options& options, const std::filesystem::path& program) {
    const auto spirv = read_spirv(program.parent_path() / "add.spv");
    create_instance(vk);                                            // Chapter 01
    const Choice choice = pick_device(vk.instance, options.device); // Chapter 02
    VkQueue queue = create_device(vk, choice);

    // No device's limit on one allocation is below 1 GiB, and two vectors of 500 MiB are under it.
    const std::size_t most_bytes =
        std::min(choice.properties.limits.maxStorageBufferRange, 500U << 20);
    const Vectors vectors = read_vectors(options.files, most_bytes / sizeof(float));
    std::vector<float> sums(vectors[0].size());

    const void* mapped = upload(vk, choice.device, vectors);         // Chapter 03
    VkDescriptorSet set = describe_buffers(vk);                      // Chapter 04
    create_pipeline(vk, spirv);                                      // Chapter 05
    VkCommandBuffer commands = record(vk, choice, set, sums.size()); // Chapter 06
    submit_and_wait(vk, queue, commands);                            // Chapter 07

    std::memcpy(sums.data(), mapped, sums.size() * sizeof(float));
    print_sums(sums);
}
// [add-vectors]

std::filesystem::path program_path([[maybe_unused]] const char* argv0) {
#ifdef __linux__
    return std::filesystem::canonical("/proc/self/exe");
#else
    return std::filesystem::weakly_canonical(argv0);
#endif
}

} // namespace

// [main-function]
int main(int argc, char** argv) {
    Objects vk;
    int status = 0;
    try {
        const Options options = read_options({argv + 1, argv + argc});
        if (options.help) {
            std::fputs(usage, stdout);
        } else {
            add_vectors(vk, options, program_path(argv[0]));
        }
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        status = dynamic_cast<const SetupError*>(&error) != nullptr ? 2 : 1;
    }
    destroy(vk); // On every path, the failures too.
    return status;
}
// [main-function]
