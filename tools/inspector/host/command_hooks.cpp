// Recording, binding and dispatching.

#include "tools/inspector/host/execution.hpp"

namespace inspector::host {
namespace {

using shader::between;

VkResult begin(VkCommandBuffer commands, const VkCommandBufferBeginInfo* info) {
    Locked {
        commands
        } -> recordings.erase(commands);
    return NEXT(vkBeginCommandBuffer, commands)(commands, info);
}

void execute(VkCommandBuffer commands, uint32_t count, const VkCommandBuffer* secondaries) {
    const Locked device{commands};
    Recording& primary = recording_of(*device, commands);
    for (VkCommandBuffer handle : items(secondaries, count)) {
        const Recording secondary = recording_of(*device, handle);
        primary.uses_addresses |= secondary.uses_addresses;
        primary.commands.emplace_back([](Execution& execution) { execution.bound = {}; });
        std::ranges::copy(secondary.commands, std::back_inserter(primary.commands));
    }
    NEXT(vkCmdExecuteCommands, commands)(commands, count, secondaries);
}

void bind_pipeline(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipeline handle) {
    const Locked device{commands};
    const auto pipeline = look_up(device->pipelines, handle);
    recording_of(*device, commands).uses_addresses |=
        pipeline && pipeline->plan && pipeline->formulas.uses_addresses;
    record(*device, commands, [point, pipeline](Execution& execution) {
        if (point == VK_PIPELINE_BIND_POINT_COMPUTE) {
            execution.bound.pipeline = pipeline;
        } else if (point == VK_PIPELINE_BIND_POINT_GRAPHICS) {
            execution.bound.drawing = pipeline;
            if (pipeline && !pipeline->why_not_traced.empty()) { // Its draws may have no hook.
                execution.give_up(pipeline->why_not_traced);
            }
        } else {
            execution.give_up("The program traces rays. Only validation looks at that.");
        }
    });
    NEXT(vkCmdBindPipeline, commands)(commands, point, handle);
}

void record_sets(VkCommandBuffer commands, bool is_for_draws, uint32_t first,
                 std::span<const VkDescriptorSet> handles, std::span<const uint32_t> offsets) {
    const Locked device{commands};
    for (uint32_t number = first; VkDescriptorSet handle : handles) {
        const auto set = look_up(device->sets, handle);
        BoundSet bound{set ? set : std::make_shared<Set>()};
        for (const auto& [binding_number, binding] : *bound.set) {
            for (uint32_t i = 0; binding.is_dynamic() && i < binding.count && !offsets.empty();
                 ++i) {
                bound.dynamic_offsets.push_back(offsets.front());
                offsets = offsets.subspan(1);
            }
        }
        record(*device, commands, [at = number++, bound, is_for_draws](Execution& execution) {
            (is_for_draws ? execution.bound.drawing_sets : execution.bound.sets)[at] = bound;
        });
    }
}

void bind_sets(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipelineLayout layout,
               uint32_t first, uint32_t count, const VkDescriptorSet* sets, uint32_t offset_count,
               const uint32_t* offsets) {
    if (point <= VK_PIPELINE_BIND_POINT_COMPUTE) {
        record_sets(commands, point == VK_PIPELINE_BIND_POINT_GRAPHICS, first, items(sets, count),
                    items(offsets, offset_count));
    }
    NEXT(vkCmdBindDescriptorSets, commands)
    (commands, point, layout, first, count, sets, offset_count, offsets);
}

// Pushed descriptors add to those that were pushed before.
void record_pushed_set(Device& device, VkCommandBuffer commands, VkPipelineLayout layout,
                       uint32_t number, const std::vector<DescriptorWrite>& writes) {
    const std::vector<Set>& layouts = device.pipeline_layouts[layout];
    record(device, commands,
           [number, writes,
            empty = number < layouts.size() ? layouts[number] : Set{}](Execution& execution) {
               const auto before = look_up(execution.bound.sets, number).set;
               auto set = std::make_shared<Set>(empty);
               for (auto& [binding_number, binding] : *set) {
                   if (before && before->contains(binding_number)) {
                       binding.elements = before->at(binding_number).elements;
                   }
               }
               for (const DescriptorWrite& write : writes) {
                   write.apply_to(*set);
               }
               execution.bound.sets[number] = {set};
           });
}

void record_pushed_writes(VkCommandBuffer commands, VkPipelineLayout layout, uint32_t number,
                          std::span<const VkWriteDescriptorSet> writes) {
    const Locked device{commands};
    std::vector<DescriptorWrite> resolved;
    for (const auto& write : writes) {
        resolved.push_back(resolve(*device, write));
    }
    record_pushed_set(*device, commands, layout, number, resolved);
}

void record_pushed_template(VkCommandBuffer commands, VkDescriptorUpdateTemplate form,
                            VkPipelineLayout layout, uint32_t number, const void* data) {
    const Locked device{commands};
    record_pushed_set(*device, commands, layout, number,
                      resolve(*device, device->templates[form], data));
}

void push_set(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipelineLayout layout,
              uint32_t number, uint32_t count, const VkWriteDescriptorSet* writes) {
    if (point == VK_PIPELINE_BIND_POINT_COMPUTE) {
        record_pushed_writes(commands, layout, number, items(writes, count));
    }
    NEXT(vkCmdPushDescriptorSetKHR, commands)(commands, point, layout, number, count, writes);
}

void push_template(VkCommandBuffer commands, VkDescriptorUpdateTemplate form,
                   VkPipelineLayout layout, uint32_t number, const void* data) {
    record_pushed_template(commands, form, layout, number, data);
    NEXT(vkCmdPushDescriptorSetWithTemplateKHR, commands)(commands, form, layout, number, data);
}

void record_constants(VkCommandBuffer commands, uint32_t offset, uint32_t size, const void* data) {
    constexpr std::size_t far_past_any_limit = 1 << 16;
    const auto given = items(static_cast<const uint8_t*>(data), size);
    record(*Locked{commands}, commands,
           [at = offset % far_past_any_limit,
            bytes = std::vector(given.begin(), given.end())](Execution& execution) {
               auto& pushed = execution.bound.pushed;
               pushed.resize(std::max(pushed.size(), at + bytes.size()));
               std::ranges::copy(bytes, pushed.data() + at);
           });
}

void push_constants(VkCommandBuffer commands, VkPipelineLayout layout, VkShaderStageFlags stages,
                    uint32_t offset, uint32_t size, const void* data) {
    record_constants(commands, offset, size, data);
    NEXT(vkCmdPushConstants, commands)(commands, layout, stages, offset, size, data);
}

// `send` records the dispatch itself, between the commands that its trace needs.
template <typename Send>
uint32_t send_traced(Device& device, VkCommandBuffer commands, uint32_t first_group, Send send) {
    const uint32_t serial =
        device.recorder ? device.recorder->record_start(commands, first_group) : 0;
    send();
    if (device.recorder) {
        device.recorder->record_end(commands);
    }
    return serial;
}

void record_dispatch(Device& device, VkCommandBuffer commands, const Grid& grid) {
    record(device, commands, [grid](Execution& execution) {
        execution.begin_command("vkCmdDispatch");
        dispatch(execution, grid);
    });
}

void dispatch_direct(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z) {
    const Locked device{commands};
    const uint32_t serial = send_traced(*device, commands, 0, [&] {
        NEXT(vkCmdDispatch, commands)(commands, x, y, z);
    });
    record_dispatch(*device, commands,
                    {.count{between(x, x), between(y, y), between(z, z)}, .serial = serial});
}

void dispatch_base(VkCommandBuffer commands, uint32_t base_x, uint32_t base_y, uint32_t base_z,
                   uint32_t x, uint32_t y, uint32_t z) {
    const Locked device{commands};
    const uint32_t serial = send_traced(*device, commands, (base_z * y + base_y) * x + base_x, [&] {
        NEXT(vkCmdDispatchBase, commands)(commands, base_x, base_y, base_z, x, y, z);
    });
    record_dispatch(*device, commands,
                    {{between(base_x, base_x), between(base_y, base_y), between(base_z, base_z)},
                     {between(x, x), between(y, y), between(z, z)},
                     serial});
}

void dispatch_indirect(VkCommandBuffer commands, VkBuffer handle, VkDeviceSize offset) {
    const Locked device{commands};
    const Descriptor counts{look_up(device->buffers, handle), offset,
                            sizeof(VkDispatchIndirectCommand)};
    const uint32_t serial = send_traced(*device, commands, 0, [&] {
        NEXT(vkCmdDispatchIndirect, commands)(commands, handle, offset);
    });
    VkPhysicalDeviceProperties properties{};
    NEXT(vkGetPhysicalDeviceProperties, device->physical_device)
    (device->physical_device, &properties);
    const std::array most{properties.limits.maxComputeWorkGroupCount[0],
                          properties.limits.maxComputeWorkGroupCount[1]};
    record(*device, commands, [counts, serial, most](Execution& execution) {
        execution.begin_command("vkCmdDispatchIndirect");
        execution.perform(
            {use_of(counts.buffer, counts.offset, counts.size, false,
                    VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT, VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT)});
        Grid grid{.serial = serial, .most = most};
        for (uint64_t axis = 0; shader::Interval & count : grid.count) {
            const auto known = execution.word_at(counts, sizeof(uint32_t) * axis++);
            count = known ? between(*known, *known) : shader::Interval{0, shader::boundless};
        }
        dispatch(execution, grid);
    });
}

#ifdef VK_VERSION_1_4
void bind_sets2(VkCommandBuffer commands, const VkBindDescriptorSetsInfo* info) {
    for (const bool is_for_draws : {false, true}) {
        if ((info->stageFlags &
             (is_for_draws ? VK_SHADER_STAGE_ALL_GRAPHICS : VK_SHADER_STAGE_COMPUTE_BIT)) != 0) {
            record_sets(commands, is_for_draws, info->firstSet,
                        items(info->pDescriptorSets, info->descriptorSetCount),
                        items(info->pDynamicOffsets, info->dynamicOffsetCount));
        }
    }
    NEXT(vkCmdBindDescriptorSets2, commands)(commands, info);
}

void push_set2(VkCommandBuffer commands, const VkPushDescriptorSetInfo* info) {
    if ((info->stageFlags & VK_SHADER_STAGE_COMPUTE_BIT) != 0) {
        record_pushed_writes(commands, info->layout, info->set,
                             items(info->pDescriptorWrites, info->descriptorWriteCount));
    }
    NEXT(vkCmdPushDescriptorSet2, commands)(commands, info);
}

void push_template2(VkCommandBuffer commands, const VkPushDescriptorSetWithTemplateInfo* info) {
    record_pushed_template(commands, info->descriptorUpdateTemplate, info->layout, info->set,
                           info->pData);
    NEXT(vkCmdPushDescriptorSetWithTemplate2, commands)(commands, info);
}

void push_constants2(VkCommandBuffer commands, const VkPushConstantsInfo* info) {
    record_constants(commands, info->offset, info->size, info->pValues);
    NEXT(vkCmdPushConstants2, commands)(commands, info);
}
#endif

} // namespace

Recording& recording_of(Device& device, VkCommandBuffer commands) {
    auto& recording = device.recordings[commands];
    if (!recording) {
        recording = std::make_shared<Recording>();
    }
    return *recording;
}

void record(Device& device, VkCommandBuffer commands, Command command) {
    recording_of(device, commands).commands.push_back(std::move(command));
}

std::span<const Hook> command_hooks() {
    static const std::array hooks{
        HOOK(vkBeginCommandBuffer, begin),
        HOOK(vkCmdExecuteCommands, execute),
        HOOK(vkCmdBindPipeline, bind_pipeline),
        HOOK(vkCmdBindDescriptorSets, bind_sets),
        HOOK(vkCmdPushDescriptorSetKHR, push_set),
        HOOK(vkCmdPushDescriptorSetWithTemplateKHR, push_template),
        HOOK(vkCmdPushConstants, push_constants),
        HOOK(vkCmdDispatch, dispatch_direct),
        HOOK(vkCmdDispatchBase, dispatch_base),
        HOOK(vkCmdDispatchIndirect, dispatch_indirect),
#ifdef VK_VERSION_1_4
        HOOK(vkCmdBindDescriptorSets2, bind_sets2),
        HOOK(vkCmdPushDescriptorSet2, push_set2),
        HOOK(vkCmdPushDescriptorSetWithTemplate2, push_template2),
        HOOK(vkCmdPushConstants2, push_constants2),
#endif
    };
    return hooks;
}

} // namespace inspector::host
