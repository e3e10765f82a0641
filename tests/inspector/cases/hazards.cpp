// Barriers between commands.

#include "tests/inspector/rig.hpp"

#include <algorithm>
#include <array>

namespace rig {
namespace {

constexpr const char* group = "hazards";

// Doubles numbers twice in place, which validation 1.3.239 does not look at.
void twice_twice(uint32_t version, const std::function<void(Rig&, Commands)>& between) {
    Rig gpu{{version}};
    const Buffer both = gpu.numbers(100);
    gpu.run([&](Commands commands) {
        gpu.twice(commands, both, both);
        between(gpu, commands);
        gpu.twice(commands, both, both);
        gpu.barrier(commands, shader_write, host_read);
    });
    expect(both.words, 4);
}

CASE(two_dispatches, "hazard") {
    twice_twice(VK_API_VERSION_1_0, [&](Rig& gpu, Commands commands) {
        if (!is_wrong) {
            gpu.barrier(commands, shader_write, shader_use);
        }
    });
}

CASE(execution_only, "hazard") {
    twice_twice(VK_API_VERSION_1_3, [&](Rig& gpu, Commands commands) {
        gpu.barrier(commands, is_wrong ? Scope{shader_write.stage} : shader_write,
                    is_wrong ? Scope{shader_use.stage} : shader_use);
    });
}

CASE(wrong_stage, "hazard") {
    twice_twice(VK_API_VERSION_1_1, [&](Rig& gpu, Commands commands) {
        gpu.barrier(commands, is_wrong ? transfer_write : shader_write, shader_use);
    });
}

CASE(wrong_access, "hazard") {
    twice_twice(VK_API_VERSION_1_3, [&](Rig& gpu, Commands commands) {
        gpu.barrier(commands, is_wrong ? shader_read : shader_write, shader_use);
    });
}

CASE(event_set_too_early, "hazard") {
    Rig gpu{{VK_API_VERSION_1_2}};
    const Buffer middle = gpu.buffer(100);
    VkEvent event = gpu.make(vkCreateEvent, vkDestroyEvent, {VK_STRUCTURE_TYPE_EVENT_CREATE_INFO});
    gpu.run([&](Commands commands) {
        if (is_wrong) {
            vkCmdSetEvent(commands, event, transfer_write.stage);
        }
        Rig::copy(commands, gpu.numbers(100), middle, 400);
        if (!is_wrong) {
            vkCmdSetEvent(commands, event, transfer_write.stage);
        }
        const VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr,
                                      transfer_write.access, shader_read.access};
        vkCmdWaitEvents(commands, 1, &event, transfer_write.stage, shader_read.stage, 1, &barrier,
                        0, nullptr, 0, nullptr);
        gpu.twice(commands, middle, gpu.buffer(100));
    });
}

CASE(copy_then_dispatch, "hazard") {
    Rig gpu;
    const Buffer middle = gpu.buffer(100, local);
    Commands secondary = gpu.record(
        gpu.compute, [&](Commands commands) { gpu.twice(commands, middle, gpu.buffer(100)); },
        VK_COMMAND_BUFFER_LEVEL_SECONDARY);
    gpu.run([&](Commands commands) {
        Rig::copy(commands, gpu.numbers(100), middle, 400);
        if (!is_wrong) {
            gpu.barrier(commands, transfer_write, shader_read);
        }
        vkCmdExecuteCommands(commands, 1, &secondary);
    });
}

// Validation 1.3.239 objects to the right one of these.
CASE(fill_is_a_clear, "hazard") {
    Rig gpu;
    const Buffer middle = gpu.buffer(100, local);
    gpu.run([&](Commands commands) {
        vkCmdFillBuffer(commands, middle.handle, 0, VK_WHOLE_SIZE, 1);
        const VkMemoryBarrier2 barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                       .srcStageMask = is_wrong ? VK_PIPELINE_STAGE_2_COPY_BIT
                                                                : VK_PIPELINE_STAGE_2_CLEAR_BIT,
                                       .srcAccessMask = transfer_write.access,
                                       .dstStageMask = shader_read.stage,
                                       .dstAccessMask = shader_read.access};
        const VkDependencyInfo dependency{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                          .memoryBarrierCount = 1,
                                          .pMemoryBarriers = &barrier};
        vkCmdPipelineBarrier2(commands, &dependency);
        gpu.twice(commands, middle, gpu.buffer(100));
    });
}

// Validation objects to the right one of these too, since both dispatches bind all of the buffer.
CASE(two_slices, "hazard") {
    Rig gpu;
    const Buffer in = gpu.numbers(200);
    const Buffer out = gpu.buffer(200);
    gpu.run([&](Commands commands) {
        gpu.twice(commands, in, out, {0, is_wrong ? 101U : 100U});
        gpu.twice(commands, in, out, {100, 100});
        gpu.barrier(commands, shader_write, host_read);
    });
    expect(out.words, 2);
}

CASE(next_frame_overtakes, "hazard") {
    Rig gpu;
    const Buffer in = gpu.numbers(100);
    const Buffer middle = gpu.buffer(100, local);
    for (int frame = 0; frame < 2; ++frame) {
        gpu.submit(gpu.record([&](Commands commands) {
            if (!is_wrong) {
                gpu.barrier(commands, {shader_read.stage}, {transfer_write.stage});
            }
            Rig::copy(commands, in, middle, 400);
            gpu.barrier(commands, transfer_write, shader_read);
            gpu.twice(commands, middle, gpu.buffer(100));
        }));
    }
}

CASE(two_buffers_on_one_memory, "hazard") {
    Rig gpu;
    const Buffer first = gpu.buffer(100, local);
    const Buffer second{gpu.bare_buffer(400)};
    VKW_CHECK(vkBindBufferMemory(gpu.device, second.handle, first.memory, 0));
    gpu.run([&](Commands commands) {
        gpu.twice(commands, gpu.numbers(100), first, {0, 100});
        if (!is_wrong) {
            gpu.barrier(commands, shader_write, shader_read);
        }
        gpu.twice(commands, second, gpu.buffer(100));
    });
}

CASE(indirect_counts, "hazard") {
    Rig gpu;
    const Buffer counts = gpu.buffer(3, local);
    const Buffer in = gpu.numbers(100);
    const Buffer out = gpu.buffer(100);
    gpu.run([&](Commands commands) {
        gpu.twice(commands, in, out); // It leaves everything bound.
        const VkDispatchIndirectCommand groups{2, 1, 1};
        vkCmdUpdateBuffer(commands, counts.handle, 0, sizeof groups, &groups);
        gpu.barrier(commands, transfer_write,
                    is_wrong ? shader_read
                             : Scope{VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT,
                                     VK_ACCESS_INDIRECT_COMMAND_READ_BIT});
        gpu.barrier(commands, shader_write, shader_use);
        vkCmdDispatchIndirect(commands, counts.handle, 0);
        gpu.barrier(commands, shader_write, host_read);
    });
    expect(out.words, 2);
}

CASE(too_many_indirect_groups, "over-a-limit") {
    Rig gpu;
    const Buffer counts = gpu.buffer(3);
    std::ranges::copy(std::array{is_wrong ? 65'536U : 65'535U, 1U, 1U}, counts.words.begin());
    const Buffer both = gpu.numbers(100);
    gpu.run([&](Commands commands) {
        gpu.twice(commands, both, both);
        gpu.barrier(commands, shader_write, shader_use);
        vkCmdDispatchIndirect(commands, counts.handle, 0);
        gpu.barrier(commands, shader_write, host_read);
    });
    expect(both.words, 4);
}

} // namespace
} // namespace rig
