// 23_foreign_cache (fix). This keeps its pipeline cache in the file that `--cache` names. If the
// power fails while that is being written, the next run gives the driver half a cache. Make it
// start with an empty one whenever the file is not exactly what was saved.
//
//   Try it:   ./workbook run 23_foreign_cache
//   Check it: ./workbook check 23_foreign_cache

#include "common/commands.hpp"
#include "common/files.hpp"
#include "common/inputs.hpp"
#include "common/staging.hpp"

#include <fmt/format.h>

#include <fstream>

namespace {

// What to write, for the bytes that the driver gave.
std::string file_for(const std::string& data) {
    // SOLUTION
    return fmt::format("{:016x}", std::hash<std::string>{}(data)) + data;
    // STARTER
    // return data;
    // END
}

// What to give the driver, for the bytes that were read. An empty string is an empty cache.
std::string data_in(const std::string& file) {
    // SOLUTION
    const std::string data = file.size() >= 16 ? file.substr(16) : "";
    return file_for(data) == file ? data : "";
    // STARTER
    // return file;
    // END
}

vkw::Handle<VkPipelineCache> create_cache(const vkw::Context& gpu, const std::string& data) {
    const VkPipelineCacheCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                         .initialDataSize = data.size(),
                                         .pInitialData = data.data()};
    vkw::Handle<VkPipelineCache> cache{gpu.device, vkDestroyPipelineCache};
    VKW_CHECK(vkCreatePipelineCache(gpu.device, &info, nullptr, cache.put()));
    return cache;
}

std::string data_of(const vkw::Context& gpu, VkPipelineCache cache) {
    std::size_t size = 0;
    VKW_CHECK(vkGetPipelineCacheData(gpu.device, cache, &size, nullptr));
    std::string data(size, '\0');
    VKW_CHECK(vkGetPipelineCacheData(gpu.device, cache, &size, data.data()));
    return data.substr(0, size);
}

vkw::Pipeline create_with(const vkw::Context& gpu, VkDescriptorSetLayout set_layout,
                          VkPipelineCache cache) {
    vkw::Pipeline pipeline{{gpu.device, vkDestroyPipelineLayout}, {gpu.device, vkDestroyPipeline}};
    const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                            .setLayoutCount = 1,
                                            .pSetLayouts = &set_layout};
    VKW_CHECK(vkCreatePipelineLayout(gpu.device, &layout, nullptr, pipeline.layout.put()));
    const auto shader = vkw::load_shader(gpu, "foreign_cache.spv");
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage{.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
               .stage = VK_SHADER_STAGE_COMPUTE_BIT,
               .module = shader,
               .pName = "main"},
        .layout = pipeline.layout,
    };
    VKW_CHECK(
        vkCreateComputePipelines(gpu.device, cache, 1, &info, nullptr, pipeline.handle.put()));
    return pipeline;
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Doubles numbers.",
                           {{"FILE", "A file of numbers (default: random ones)"},
                            {"--cache FILE", "It is read if it is there, and then replaced"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::floats_or_random(options, 8);
        const vkw::Context gpu{options};
        const auto values = vkw::upload(gpu, numbers);
        const auto layout = vkw::create_set_layout(gpu, 1);
        const auto set = vkw::create_descriptor_set(gpu, layout, {vkw::whole(values)});
        const std::string path = options.text("--cache", "");
        const auto cache =
            create_cache(gpu, std::filesystem::exists(path) ? data_in(vkw::read_file(path)) : "");
        const auto pipeline = create_with(gpu, layout, cache);
        if (!path.empty()) {
            std::ofstream{path, std::ios::binary} << file_for(data_of(gpu, cache));
        }
        const uint32_t groups = vkw::group_count(gpu, numbers.size(), 64);
        vkw::submit_and_wait(gpu, vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
                                 vkw::record_dispatch(commands, pipeline, set, groups);
                             }));
        vkw::print_numbers("out:", vkw::download<float>(gpu, values));
    });
}
