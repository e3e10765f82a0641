// 05_many_pipelines (build). A real program has many shaders. Build a pipeline from each of these,
// all in one call of vkCreateComputePipelines, and return them. Each shader has one storage buffer
// at set 0, binding 0, so they must share one pipeline layout. No shader module may be left by the
// time that you return.
//
// The check also makes one of the pipelines fail. Then throw, as VKW_CHECK does, and leak nothing.
//
//   Try it:   ./workbook run 05_many_pipelines
//   Check it: ./workbook check 05_many_pipelines

#include "common/descriptors.hpp"
#include "common/files.hpp"

#include <fmt/format.h>

namespace {

struct Pipelines {
    vkw::Handle<VkDescriptorSetLayout> set_layout;
    vkw::Handle<VkPipelineLayout> layout;
    std::vector<vkw::Handle<VkPipeline>> handles;
};

Pipelines create_pipelines(const vkw::Context& gpu,
                           const std::vector<std::vector<uint32_t>>& shaders) {
    Pipelines pipelines;
    // TODO
    return pipelines;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Builds several compute pipelines.",
                           {{"SHADER...", ".spv files (default: the exercise's own)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        std::vector<std::vector<uint32_t>> shaders{
            vkw::read_words(options.text(0, vkw::beside_program("many_pipelines.spv").string()))};
        while (shaders.size() < options.arguments.size()) {
            shaders.push_back(vkw::read_words(options.arguments[shaders.size()]));
        }
        const vkw::Context gpu{options};
        fmt::print("pipelines: {}\n", create_pipelines(gpu, shaders).handles.size());
    });
}
