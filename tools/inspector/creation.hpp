// What the log says of a new instance or device. Making them is the chain's job.
#pragma once

#include <vulkan/vulkan.h>

namespace inspector {

void log_instance(const VkInstanceCreateInfo& info, VkInstance instance, bool is_last_layer);
void log_device(const VkDeviceCreateInfo& info, VkDevice device);

} // namespace inspector
