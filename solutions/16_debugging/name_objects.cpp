// 16_name_objects (fill). Name the input buffer "numbers", the output buffer "squares", and the
// pipeline "square".
//
//   Try it:   ./workbook run 16_name_objects
//   Check it: ./workbook check 16_name_objects

#include "common/commands.hpp"
#include "common/numbers.hpp"

namespace {

void name_objects(const vkw::Context& gpu, VkBuffer input, VkBuffer output, VkPipeline pipeline) {
    // SOLUTION
    const auto set_name = [&](VkObjectType type, auto handle, const char* name) {
        const VkDebugUtilsObjectNameInfoEXT info{
            .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
            .objectType = type,
            .objectHandle = reinterpret_cast<uint64_t>(handle),
            .pObjectName = name,
        };
        const auto set_object_name = reinterpret_cast<PFN_vkSetDebugUtilsObjectNameEXT>(
            vkGetInstanceProcAddr(gpu.instance.handle, "vkSetDebugUtilsObjectNameEXT"));
        VKW_CHECK(set_object_name(gpu.device, &info));
    };
    set_name(VK_OBJECT_TYPE_BUFFER, input, "numbers");
    set_name(VK_OBJECT_TYPE_BUFFER, output, "squares");
    set_name(VK_OBJECT_TYPE_PIPELINE, pipeline, "square");
    // STARTER
    // // TODO
    // END
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Squares numbers.", {{"FILE", "A file of numbers (default: 1 to 5)"}}};
    return vkw::run(argc, argv, usage, [](const vkw::Options& options) {
        const auto numbers = vkw::numbers_from_file(options, 0, {1, 2, 3, 4, 5});
        const vkw::Context gpu{options, vkw::Instance{vkw::Validation::on}};
        const auto input = vkw::create_buffer(gpu, numbers);
        const auto output = vkw::create_buffer(gpu, input.size);
        const auto layout = vkw::create_set_layout(gpu, 2);
        const auto set = vkw::create_descriptor_set(gpu, layout, {whole(input), whole(output)});
        const auto pipeline = vkw::create_pipeline(gpu, layout, "name_objects.spv");
        name_objects(gpu, input.handle, output.handle, pipeline.handle);
        const auto recording = vkw::record_commands(gpu, [&](VkCommandBuffer commands) {
            vkw::record_dispatch(commands, pipeline, set,
                                 vkw::group_count(gpu, numbers.size(), 64));
            vkw::record_host_barrier(commands);
        });
        vkw::submit_and_wait(gpu, recording);
        vkw::print_numbers("out:", vkw::read<float>(output));
    });
}
