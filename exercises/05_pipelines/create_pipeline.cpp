// 05_create_pipeline (fill). Make a compute pipeline from `words`, starting at the function that
// `entry_point` names. The shader module must be gone by the time that create_pipeline returns.
//
//   Try it:   ./workbook run 05_create_pipeline
//   Check it: ./workbook check 05_create_pipeline

#include "common/descriptors.hpp"
#include "common/files.hpp"

#include <fmt/format.h>

namespace {

struct Pipeline {
    vkw::Handle<VkPipelineLayout> layout;
    vkw::Handle<VkPipeline> handle;
};

Pipeline create_pipeline(const vkw::Context& gpu, VkDescriptorSetLayout set_layout,
                         const std::vector<uint32_t>& words, const std::string& entry_point) {
    Pipeline pipeline{{gpu.device, vkDestroyPipelineLayout}, {gpu.device, vkDestroyPipeline}};
    // TODO: a shader module, then pipeline.layout, then pipeline.handle.
    return pipeline;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Builds a compute pipeline.",
                           {{"SHADER", "A .spv file (default: the exercise's own)"},
                            {"ENTRY", "Its entry point (default: main)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto words =
            vkw::read_words(options.text(0, vkw::beside_program("create_pipeline.spv").string()));
        const vkw::Context gpu{options};
        const auto set_layout = vkw::create_set_layout(gpu, 1);
        const auto pipeline = create_pipeline(gpu, set_layout, words, options.text(1, "main"));
        fmt::print("pipeline: {}\n", pipeline.handle != VK_NULL_HANDLE ? "ready" : "none");
    });
}
