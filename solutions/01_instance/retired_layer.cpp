// 01_retired_layer (fix). This program came from an old tutorial. It runs without a complaint,
// and it would whatever mistakes were added to it. Make it print "validation: on", and mean it.
//
//   Try it:   ./workbook run 01_retired_layer
//   Check it: ./workbook check 01_retired_layer

#include "common/error.hpp"
#include "common/handle.hpp"
#include "common/program.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace {

// SOLUTION
constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";
// STARTER
// constexpr const char* validation_layer = "VK_LAYER_LUNARG_standard_validation";
// END

bool is_installed(std::string_view name) {
    uint32_t count = 0;
    VKW_CHECK(vkEnumerateInstanceLayerProperties(&count, nullptr));
    std::vector<VkLayerProperties> layers(count);
    VKW_CHECK(vkEnumerateInstanceLayerProperties(&count, layers.data()));
    return std::ranges::any_of(layers, [&](const auto& layer) { return layer.layerName == name; });
}

} // namespace

int main(int argc, char** argv) {
    return vkw::run(argc, argv, {"Creates an instance with validation."}, [](const vkw::Options&) {
        const bool validate = is_installed(validation_layer);
        const VkInstanceCreateInfo info{
            .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
            .enabledLayerCount = validate ? 1U : 0U,
            .ppEnabledLayerNames = &validation_layer,
        };
        vkw::Handle<VkInstance> instance{vkDestroyInstance};
        VKW_CHECK(vkCreateInstance(&info, nullptr, instance.put()));
        fmt::print("validation: {}\n", validate ? "on" : "off");
    });
}
