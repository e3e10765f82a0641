#include "common/kernel.hpp"

#include "common/commands.hpp"
#include "common/push_constants.hpp"
#include "common/staging.hpp"

namespace vkw {

std::vector<float> run_kernel(const Context& gpu, const Kernel& kernel,
                              const std::vector<float>& input, const std::vector<float>& output) {
    const auto from = upload(gpu, input);
    const auto to = upload(gpu, output);
    const auto layout = create_set_layout(gpu, 2);
    const auto set = create_descriptor_set(gpu, layout, {whole(from), whole(to)});
    const auto push_bytes = static_cast<uint32_t>(kernel.push.size() * sizeof(uint32_t));
    const auto pipeline = create_pipeline(gpu, layout, kernel.shader, push_bytes);
    submit_and_wait(
        gpu, record_commands(gpu, [&](VkCommandBuffer commands) {
            if (push_bytes > 0) {
                vkCmdPushConstants(commands, pipeline.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                   push_bytes, kernel.push.data());
            }
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle);
            vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.layout, 0, 1,
                                    &set.handle, 0, nullptr);
            vkCmdDispatch(commands, kernel.groups.width, kernel.groups.height, kernel.groups.depth);
        }));
    return download<float>(gpu, to);
}

} // namespace vkw
