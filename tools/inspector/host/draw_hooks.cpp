// Drawing: what a pass does to its attachments, and what a draw reads. Its shaders are not traced.

#include "tools/inspector/host/execution.hpp"
#include "tools/inspector/report.hpp"

#include <fmt/format.h>

namespace inspector::host {
namespace {

using shader::between;
using shader::Interval;

constexpr Stages colour_output = VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT;
constexpr Interval any_index{0, shader::boundless};

void record_giving_up(VkCommandBuffer commands, const char* name, const char* why) {
    record(*Locked{commands}, commands, [name, why](Execution& execution) {
        execution.begin_command(name);
        execution.give_up(why);
    });
}

// The whole pass is one use: within it, draws to an attachment keep their order.
void use_attachment(Execution& execution, const Descriptor& view,
                    const VkRenderingAttachmentInfo& info) {
    if (!view.buffer || info.resolveMode != VK_RESOLVE_MODE_NONE) {
        execution.give_up(unfollowed_image);
        return;
    }
    std::vector<Use> uses{use_of(view.buffer, view.offset, view.size, true, colour_output,
                                 VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT)};
    if (info.loadOp == VK_ATTACHMENT_LOAD_OP_LOAD) {
        uses.push_back(use_of(view.buffer, view.offset, view.size, false, colour_output,
                              VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT));
    }
    execution.perform(std::move(uses));
    if (info.storeOp == VK_ATTACHMENT_STORE_OP_DONT_CARE) {
        execution.afterwards([view] { view.buffer->memory->freshness.forget(view.in_memory()); });
    }
}

void begin_rendering(VkCommandBuffer commands, const VkRenderingInfo* info) {
    const auto is_used = [](const VkRenderingAttachmentInfo* attachment) {
        return attachment != nullptr && attachment->imageView != VK_NULL_HANDLE;
    };
    if (is_used(info->pDepthAttachment) || is_used(info->pStencilAttachment)) {
        record_giving_up(commands, "vkCmdBeginRendering", unfollowed_image);
    }
    const Locked device{commands};
    std::vector<std::pair<Descriptor, VkRenderingAttachmentInfo>> attachments;
    for (const auto& each : items(info->pColorAttachments, info->colorAttachmentCount)) {
        if (is_used(&each) && (info->flags & VK_RENDERING_RESUMING_BIT) == 0) {
            attachments.emplace_back(look_up(device->image_views, each.imageView), each);
        }
    }
    record(*device, commands, [attachments](Execution& execution) {
        execution.begin_command("vkCmdBeginRendering");
        for (const auto& [view, attachment] : attachments) {
            use_attachment(execution, view, attachment);
        }
    });
    NEXT(vkCmdBeginRendering, commands)(commands, info);
}

void record_vertex_buffers(VkCommandBuffer commands, uint32_t first, uint32_t count,
                           const VkBuffer* buffers, const VkDeviceSize* offsets) {
    const Locked device{commands};
    for (uint32_t i = 0; i < count; ++i) {
        const Descriptor part{look_up(device->buffers, buffers[i]), offsets[i], VK_WHOLE_SIZE};
        record(*device, commands, [binding = first + i, part](Execution& execution) {
            execution.bound.vertex_buffers[binding] = part;
        });
    }
}

void bind_index_buffer(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset,
                       VkIndexType type) {
    const Locked device{commands};
    const Descriptor part{look_up(device->buffers, buffer), offset, VK_WHOLE_SIZE};
    const uint64_t size = type == VK_INDEX_TYPE_UINT32 ? 4 : type == VK_INDEX_TYPE_UINT16 ? 2 : 1;
    record(*device, commands, [part, size](Execution& execution) {
        execution.bound.indices = part;
        execution.bound.index_size = size;
    });
    NEXT(vkCmdBindIndexBuffer, commands)(commands, buffer, offset, type);
}

void add_vertex_uses(Execution& execution, const Pipeline& pipeline, Interval vertices,
                     Interval instances, std::vector<Use>& uses) {
    for (const auto& [binding, input] : pipeline.vertex_inputs) {
        const Descriptor part = look_up(execution.bound.vertex_buffers, binding);
        const Interval which = input.is_per_instance ? instances : vertices;
        if (!part.buffer) {
            continue;
        }
        const Range bytes{static_cast<uint64_t>(which.least) * input.stride + input.bytes.begin,
                          static_cast<uint64_t>(which.most) * input.stride + input.bytes.end};
        Use& use = uses.emplace_back(use_of(part.buffer, part.offset + bytes.begin, bytes.size(),
                                            false, VK_PIPELINE_STAGE_2_VERTEX_ATTRIBUTE_INPUT_BIT,
                                            VK_ACCESS_2_VERTEX_ATTRIBUTE_READ_BIT));
        use.place = fmt::format("vertex binding {}", binding);
        use.certainty = which.is_firm ? Certainty::all_of_it : Certainty::some_of_it;
        if (which.is_firm && bytes.end > part.in_memory().size() &&
            !execution.has_robust_buffers()) {
            report(
                "vertex-out-of-range", part.buffer->name,
                fmt::format("{} fetches {} {} from {}. With a stride of {} that ends at byte {}, "
                            "and {} has only {} from where it is bound.",
                            execution.command_name(), input.is_per_instance ? "instance" : "vertex",
                            which.most, use.place, input.stride, bytes.end, part.buffer->name,
                            part.in_memory().size()));
        }
    }
}

void perform_draw(Execution& execution, Interval vertices, Interval instances,
                  std::vector<Use> uses) {
    const auto pipeline = execution.bound.drawing;
    if (!pipeline || !pipeline->why_not_traced.empty()) {
        execution.give_up(pipeline ? pipeline->why_not_traced : "A draw has no pipeline.");
        return;
    }
    add_vertex_uses(execution, *pipeline, vertices, instances, uses);
    for (const auto& [stage, formulas] : pipeline->drawing_stages) {
        std::ranges::move(uses_in_a_draw(execution, formulas, stage, vertices, instances),
                          std::back_inserter(uses));
    }
    execution.require_some_written(uses);
    execution.perform(std::move(uses));
}

Interval run_of(uint32_t first, uint32_t count) {
    return between(first, int64_t{first} + count - 1);
}

void draw_direct(VkCommandBuffer commands, uint32_t vertices, uint32_t instances,
                 uint32_t first_vertex, uint32_t first_instance) {
    record(*Locked{commands}, commands, [=](Execution& execution) {
        execution.begin_command("vkCmdDraw");
        if (vertices > 0 && instances > 0) {
            perform_draw(execution, run_of(first_vertex, vertices),
                         run_of(first_instance, instances), {});
        }
    });
    NEXT(vkCmdDraw, commands)(commands, vertices, instances, first_vertex, first_instance);
}

void draw_indexed(VkCommandBuffer commands, uint32_t indices, uint32_t instances,
                  uint32_t first_index, int32_t vertex_offset, uint32_t first_instance) {
    record(*Locked{commands}, commands, [=](Execution& execution) {
        execution.begin_command("vkCmdDrawIndexed");
        const Bound& bound = execution.bound;
        if (indices > 0 && instances > 0) {
            perform_draw(
                execution, any_index, run_of(first_instance, instances),
                {use_of(bound.indices.buffer, bound.indices.offset + first_index * bound.index_size,
                        indices * bound.index_size, false, VK_PIPELINE_STAGE_2_INDEX_INPUT_BIT,
                        VK_ACCESS_2_INDEX_READ_BIT)});
        }
    });
    NEXT(vkCmdDrawIndexed, commands)
    (commands, indices, instances, first_index, vertex_offset, first_instance);
}

constexpr const char* by_render_pass =
    "The program draws in a VkRenderPass. Only validation looks at that: the inspector follows "
    "vkCmdBeginRendering.";
constexpr const char* indirectly = "The program draws indirectly. Only validation looks at that.";

} // namespace

#define UNFOLLOWED_HOOK(name, why)                                                                 \
    HOOK(name, [](VkCommandBuffer commands, auto... arguments) {                                   \
        record_giving_up(commands, #name, why);                                                    \
        NEXT(name, commands)(commands, arguments...);                                              \
    })

#define VERTEX_BUFFERS_HOOK(name)                                                                  \
    HOOK(name, [](VkCommandBuffer commands, uint32_t first, uint32_t count, auto* buffers,         \
                  auto* offsets, auto... more) {                                                   \
        record_vertex_buffers(commands, first, count, buffers, offsets);                           \
        NEXT(name, commands)(commands, first, count, buffers, offsets, more...);                   \
    })

std::span<const Hook> draw_hooks() {
    static const std::array hooks{
        HOOK(vkCmdBeginRendering, begin_rendering),
        HOOK(vkCmdBindIndexBuffer, bind_index_buffer),
        HOOK(vkCmdDraw, draw_direct),
        HOOK(vkCmdDrawIndexed, draw_indexed),
        VERTEX_BUFFERS_HOOK(vkCmdBindVertexBuffers),
        VERTEX_BUFFERS_HOOK(vkCmdBindVertexBuffers2),
        UNFOLLOWED_HOOK(vkCmdBeginRenderPass, by_render_pass),
        UNFOLLOWED_HOOK(vkCmdBeginRenderPass2, by_render_pass),
        UNFOLLOWED_HOOK(vkCmdDrawIndirect, indirectly),
        UNFOLLOWED_HOOK(vkCmdDrawIndexedIndirect, indirectly),
        UNFOLLOWED_HOOK(vkCmdDrawIndirectCount, indirectly),
        UNFOLLOWED_HOOK(vkCmdDrawIndexedIndirectCount, indirectly),
        UNFOLLOWED_HOOK(vkCmdDrawMultiEXT, indirectly),
        UNFOLLOWED_HOOK(vkCmdDrawMultiIndexedEXT, indirectly),
    };
    return hooks;
}

} // namespace inspector::host
