#include "common/dots.hpp"

namespace vkw {

Dots::Dots(const Display& display, const Buffer& points)
    : count_{static_cast<uint32_t>(points.size / (4 * sizeof(float)))},
      bindings_{create_mixed_set(display.gpu, {{.type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                                .range = whole(points),
                                                .stages = VK_SHADER_STAGE_VERTEX_BIT}})},
      pipeline_{
          create_graphics_pipeline(display.gpu, {.vertex_shader = "../common/dots.vert.spv",
                                                 .fragment_shader = "../common/glow.frag.spv",
                                                 .format = display.format,
                                                 .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
                                                 .adds = true,
                                                 .set_layout = bindings_.layout,
                                                 .push_bytes = sizeof(VkExtent2D)})} {}

void Dots::record(const Frame& frame) const {
    record_pass(frame.commands, frame.target, frame.extent, [&] {
        record_bind(frame.commands, pipeline_, bindings_.set.handle);
        record_vertex_push(frame.commands, pipeline_,
                           VkExtent2D{frame.extent.width, frame.extent.height});
        vkCmdDraw(frame.commands, 4, count_, 0, 0);
    });
}

} // namespace vkw
