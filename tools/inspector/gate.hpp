// A second, tiny layer, which stands above validation and stops SPIR-V that is not valid. Drivers
// may crash on that, and validation 1.4.341 does.
#pragma once

#include <vulkan/vulkan.h>

namespace inspector {

// Reports the code if it is not valid.
bool is_refused(const VkShaderModuleCreateInfo& info, const char* call);

// Whether this thread is within the program's vkCmdDispatch. What is allocated then is validation's.
bool is_recording_a_dispatch();

} // namespace inspector
