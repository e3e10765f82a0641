// examine TOPIC: for the doctor, tries one part of the machine, and prints what it found.
// It exits with 0 if that part works. A driver may crash or hang, so a child does the trying.

#include "common/error.hpp"
#include "common/files.hpp"
#include "common/kernel.hpp"
#include "tools/toolchain/toolchain.hpp"

#if VKW_HAS_OPENGL
#include "common/gl_context.hpp"
#endif

#include <fmt/format.h>

#include <cstring>
#include <numeric>

namespace {

std::string dotted(uint32_t version) {
    return fmt::format("{}.{}.{}", VK_API_VERSION_MAJOR(version), VK_API_VERSION_MINOR(version),
                       VK_API_VERSION_PATCH(version));
}

std::string loader() {
    uint32_t version = 0;
    VKW_CHECK(vkEnumerateInstanceVersion(&version));
    if (version < VK_API_VERSION_1_3) {
        throw vkw::Error{"it is for Vulkan " + dotted(version) + ", and the workbook needs 1.3"};
    }
    return "Vulkan " + dotted(version);
}

// With no layer, so that a missing one is not blamed on the driver.
std::string devices() {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pApplicationInfo = &application};
    vkw::Handle<VkInstance> instance{vkDestroyInstance};
    uint32_t count = 0;
    if (vkCreateInstance(&info, nullptr, instance.put()) != VK_SUCCESS ||
        vkEnumeratePhysicalDevices(instance, &count, nullptr) != VK_SUCCESS || count == 0) {
        throw vkw::Error{"no Vulkan driver starts"};
    }
    std::string list;
    bool has_1_3 = false;
    for (int index = 0; VkPhysicalDevice device : vkw::physical_devices(instance)) {
        VkPhysicalDeviceProperties properties{};
        vkGetPhysicalDeviceProperties(device, &properties);
        has_1_3 |= properties.apiVersion >= VK_API_VERSION_1_3;
        list += fmt::format("{}{}: {}, Vulkan {}", list.empty() ? "" : "\n", index++,
                            properties.deviceName, dotted(properties.apiVersion));
    }
    if (!has_1_3) {
        throw vkw::Error{list + "\nNone has Vulkan 1.3"};
    }
    return list;
}

std::string layers() {
    std::string validation;
    std::string others;
    for (const auto& layer :
         vkw::enumerate<VkLayerProperties>(vkEnumerateInstanceLayerProperties)) {
        if (std::string_view{layer.layerName} == "VK_LAYER_KHRONOS_validation") {
            validation = fmt::format("{} {}", layer.layerName, dotted(layer.specVersion));
        } else {
            others += fmt::format("\n{}", layer.layerName);
        }
    }
    if (validation.empty()) {
        throw vkw::Error{"VK_LAYER_KHRONOS_validation is not found"};
    }
    return validation + others;
}

std::string dispatch() {
    const vkw::Context gpu{vkw::Options{}};
    std::vector<float> numbers(1000);
    std::iota(numbers.begin(), numbers.end(), 1.0F);
    const auto doubled = vkw::run_kernel(gpu, {.shader = "double.spv", .groups{16, 1, 1}}, numbers,
                                         std::vector<float>(numbers.size()));
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (doubled[i] != 2 * numbers[i]) {
            throw vkw::Error{fmt::format("{} says that twice {} is {}", gpu.properties.deviceName,
                                         numbers[i], doubled[i])};
        }
    }
    return fmt::format("{} doubled {} numbers rightly", gpu.properties.deviceName, numbers.size());
}

std::string lavapipe() {
    if (!toolchain::has_lavapipe()) {
        throw vkw::Error{"missing, so checks use your GPU, which a wrong shader can hang"};
    }
    return "checks run on the CPU, with the same verdicts as on any other machine";
}

std::string checks() {
    const auto outcome = process::capture(
        {{toolchain::tool("inspect"), "--", toolchain::program_of("examine"), "dispatch", "here"}});
    if (!outcome.succeeded()) {
        throw vkw::Error{outcome.out +
                         outcome.err.substr(0, outcome.err.find(toolchain::see_the_doctor))};
    }
    return "validation and the inspector load, and find that dispatch clean";
}

std::string opengl() {
#if VKW_HAS_OPENGL
    const vkw::GlContext context;
    return fmt::format("{} on {}", reinterpret_cast<const char*>(glGetString(GL_VERSION)),
                       context.description());
#else
    throw vkw::Error{"its packages are missing, so chapters 15 and 19 to 21 are skipped"};
#endif
}

std::string window() {
    if (!opengl().ends_with("window")) {
        throw vkw::Error{"no window opens"};
    }
    return "a window opens";
}

std::string in_a_child(const std::string& topic) {
    process::Command command{.words{toolchain::program_of("examine"), topic, "here"},
                             .time_limit = std::chrono::seconds{60}};
    toolchain::use_own_vulkan(command.environment);
    const auto outcome = process::capture(command);
    if (outcome.ending == process::Ending::timed_out) {
        throw vkw::Error{"the driver did not answer in a minute"};
    }
    if (outcome.ending == process::Ending::signalled) {
        throw vkw::Error{fmt::format("the driver crashed ({})", strsignal(outcome.code))};
    }
    if (!outcome.succeeded()) {
        throw vkw::Error{outcome.out.empty() ? outcome.err : outcome.out};
    }
    return outcome.out;
}

} // namespace

int main(int argc, char** argv) {
    try {
        vkw::set_program_path(argv[0]);
        const std::map<std::string, std::string (*)()> topics{
            {"loader", loader},     {"devices", devices},   {"layers", layers},
            {"dispatch", dispatch}, {"lavapipe", lavapipe}, {"checks", checks},
            {"opengl", opengl},     {"window", window}};
        const std::string topic = argc > 1 ? argv[1] : "";
        std::fputs((argc > 2 ? topics.at(topic)() : in_a_child(topic)).c_str(), stdout);
        return toolchain::passed;
    } catch (const std::exception& error) {
        std::fputs(error.what(), stdout);
        return toolchain::failed;
    }
}
