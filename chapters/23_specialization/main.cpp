// Chapter 23: one shader becomes a pipeline for each size of workgroup, and a cache keeps them.

#include "common/barriers.hpp"
#include "common/files.hpp"
#include "common/race.hpp"

#include <fmt/format.h>

#include <fstream>

namespace {

// [seal]
// What goes before the driver's bytes in our file, so that a cut or a changed byte shows.
std::string seal_of(const std::string& data) {
    return fmt::format("pipelines {:016x}\n", std::hash<std::string>{}(data));
}

std::string load_sealed(const std::string& path) {
    const std::string file = std::filesystem::exists(path) ? vkw::read_file(path) : "";
    if (!std::string_view{"pipelines "}.starts_with(file.substr(0, 10))) {
        throw vkw::Error{path + " is not this program's cache. Name a new file."};
    }
    const std::string data = file.substr(std::min(seal_of("").size(), file.size()));
    return file == seal_of(data) + data ? data : "";
}
// [seal]

// [cache]
vkw::Handle<VkPipelineCache> create_cache(const vkw::Context& gpu, const std::string& data) {
    const VkPipelineCacheCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
        .initialDataSize = data.size(),
        .pInitialData = data.data(),
    };
    vkw::Handle<VkPipelineCache> cache{gpu.device, vkDestroyPipelineCache};
    VKW_CHECK(vkCreatePipelineCache(gpu.device, &info, nullptr, cache.put()));
    return cache;
}

void save_cache(const vkw::Context& gpu, VkPipelineCache cache, const std::string& path) {
    std::size_t size = 0;
    VKW_CHECK(vkGetPipelineCacheData(gpu.device, cache, &size, nullptr));
    std::string data(size, '\0');
    VKW_CHECK(vkGetPipelineCacheData(gpu.device, cache, &size, data.data()));
    data.resize(size);
    if (!(std::ofstream{path, std::ios::binary} << seal_of(data) << data << std::flush)) {
        throw vkw::Error{"cannot write " + path +
                         ". Name a file in a folder that you may write to."};
    }
}
// [cache]

vkw::Pipeline create_adding(const vkw::Context& gpu, VkDescriptorSetLayout set_layout,
                            VkShaderModule shader, VkPipelineCache cache, uint32_t group_size) {
    vkw::Pipeline pipeline{{gpu.device, vkDestroyPipelineLayout}, {gpu.device, vkDestroyPipeline}};
    const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                            .setLayoutCount = 1,
                                            .pSetLayouts = &set_layout};
    VKW_CHECK(vkCreatePipelineLayout(gpu.device, &layout, nullptr, pipeline.layout.put()));
    // [constants]
    const VkSpecializationMapEntry entry{.constantID = 0, .offset = 0, .size = sizeof group_size};
    const VkSpecializationInfo constants{
        .mapEntryCount = 1,
        .pMapEntries = &entry,
        .dataSize = sizeof group_size,
        .pData = &group_size,
    };
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage{.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
               .stage = VK_SHADER_STAGE_COMPUTE_BIT,
               .module = shader,
               .pName = "main",
               .pSpecializationInfo = &constants},
        .layout = pipeline.layout,
    };
    VKW_CHECK(
        vkCreateComputePipelines(gpu.device, cache, 1, &info, nullptr, pipeline.handle.put()));
    // [constants]
    return pipeline;
}

void sweep(const vkw::Options& options) {
    vkw::Race race{options, {1 << 20, 1 << 24, 1 << 26, 1 << 28}};
    const vkw::Context& gpu = race.gpu;
    const std::string path = options.text("--cache", "");
    const auto cache = create_cache(gpu, load_sealed(path));
    const auto lists = vkw::addends(options, race.board.size);
    const auto left = vkw::upload(gpu, vkw::padded(lists[0]));
    const auto right = vkw::upload(gpu, vkw::padded(lists[1]));
    const auto out = vkw::create_words(gpu, left.size / 4);
    const auto layout = vkw::create_set_layout(gpu, 3);
    const auto set = vkw::create_descriptor_set(
        gpu, layout, {vkw::whole(left), vkw::whole(right), vkw::whole(out)});
    const auto shader = vkw::load_shader(gpu, "add.spv");

    // [sweep]
    const VkPhysicalDeviceLimits& limits = gpu.properties.limits;
    const uint32_t widest =
        std::min(limits.maxComputeWorkGroupSize[0], limits.maxComputeWorkGroupInvocations);
    std::vector<vkw::Pipeline> pipelines;
    std::vector<vkw::Step> steps;
    for (uint32_t size = 32; size <= widest; size *= 2) {
        pipelines.push_back(create_adding(gpu, layout, shader, cache, size));
        const uint32_t groups =
            std::min(vkw::divide_up(out.size / 16, size), limits.maxComputeWorkGroupCount[0]);
        const auto add = [&, groups, which = steps.size()](VkCommandBuffer commands) {
            vkw::record_dispatch(commands, pipelines[which], set, groups);
            vkw::record_barrier(commands, vkw::shader_write, vkw::shader_write);
        };
        steps.push_back({fmt::format("groups of {}", size), {add}});
    }
    // [sweep]
    if (!path.empty()) {
        save_cache(gpu, cache, path);
    }

    std::vector<float> sums;
    const auto is_right = [&] {
        sums = vkw::download<float>(gpu, out);
        sums.resize(lists[0].size());
        return vkw::is_sum(lists[0], lists[1], sums);
    };
    const vkw::Work work{.bytes = 3 * static_cast<double>(out.size)};
    // [again]
    const auto times = race.run(steps, out, work, is_right);
    const auto fastest = steps.begin() + (std::ranges::min_element(times) - times.begin());
    race.run({{"the fastest, again", fastest->parts}}, out, work, is_right);
    // [again]
    if (race.has_file) {
        vkw::print_numbers("out:", sums);
    }
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage =
        vkw::timed_usage("Times a vector add with each size of workgroup.",
                         {{"FILE", "Pairs of numbers to add (default: random ones)"},
                          {"--cache FILE", "Keep the compiled pipelines there"}});
    return vkw::run(argc, argv, usage, sweep);
}
