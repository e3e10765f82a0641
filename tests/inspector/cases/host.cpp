// Data between the CPU and the GPU: caches, barriers and waiting.

#include "tests/inspector/rig.hpp"

#include <array>
#include <cstdio>
#include <cstring>
#include <numeric>
#include <thread>

namespace rig {
namespace {

constexpr const char* group = "host";

CASE(no_flush, "no-flush") {
    Rig gpu{{VK_API_VERSION_1_0}};
    const Buffer in = gpu.numbers(100, visible);
    const Buffer out = gpu.buffer(100);
    if (!is_wrong) {
        gpu.flush(in);
    }
    vkUnmapMemory(gpu.device, in.memory);
    gpu.wait(gpu.submit(gpu.twice_for_the_host(in, out)));
    expect(out.words, 2);
}

CASE(flushes_too_little, "no-flush") {
    Rig gpu;
    const Buffer in = gpu.numbers(128, visible);
    gpu.flush(in, 0, is_wrong ? 256 : 512);
    gpu.run([&](Commands commands) { Rig::copy(commands, in, gpu.buffer(128, local), 512); });
}

CASE(flushes_after_submitting, "no-flush") {
    Rig gpu;
    const Buffer in = gpu.numbers(100, visible);
    gpu.flush(in);
    in.words[99] = 7;
    if (!is_wrong) {
        gpu.flush(in);
    }
    gpu.submit(gpu.twice_for_the_host(in, gpu.buffer(100)));
    gpu.flush(in);
}

CASE(invalidates_its_own_writes, "no-flush") {
    Rig gpu;
    const Buffer in = gpu.numbers(100, visible);
    if (!is_wrong) {
        gpu.flush(in);
    }
    gpu.invalidate(in);
}

CASE(no_invalidate, "no-invalidate") {
    Rig gpu{{VK_API_VERSION_1_1}};
    const Buffer out = gpu.buffer(100, visible);
    vkUnmapMemory(gpu.device, out.memory);
    gpu.wait(gpu.submit(gpu.twice_for_the_host(gpu.numbers(100), out)));
    const auto words = gpu.map(out.memory, 100);
    if (!is_wrong) {
        gpu.invalidate(out);
    }
    expect(words, 2);
}

CASE(invalidates_before_the_wait, "no-invalidate") {
    Rig gpu;
    const Buffer out = gpu.buffer(100, visible);
    VkFence done = gpu.submit(gpu.twice_for_the_host(gpu.numbers(100), out));
    gpu.invalidate(out);
    gpu.wait(done);
    if (!is_wrong) {
        gpu.invalidate(out);
    }
    expect(out.words, 2);
}

CASE(invalidates_too_little, "no-invalidate") {
    Rig gpu;
    const Buffer out = gpu.buffer(128, visible);
    gpu.wait(gpu.submit(gpu.twice_for_the_host(gpu.numbers(128), out)));
    gpu.invalidate(out, 0, is_wrong ? 256 : 512);
    expect(out.words, 2);
}

void read_back_after(uint32_t version,
                     const std::function<void(Rig&, Commands, const Buffer&)>& ending) {
    Rig gpu{{version}};
    const Buffer out = gpu.buffer(100);
    gpu.run([&](Commands commands) {
        gpu.twice(commands, gpu.numbers(100), out);
        ending(gpu, commands, out);
    });
    expect(out.words, 2);
}

CASE(fence_alone, "no-host-barrier") {
    read_back_after(VK_API_VERSION_1_0, [&](Rig& gpu, Commands commands, const Buffer&) {
        if (!is_wrong) {
            gpu.barrier(commands, shader_write, host_read);
        }
    });
}

CASE(all_commands_is_not_the_host, "no-host-barrier") {
    read_back_after(VK_API_VERSION_1_3, [&](Rig& gpu, Commands commands, const Buffer&) {
        gpu.barrier(commands, {VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_ACCESS_MEMORY_WRITE_BIT},
                    {is_wrong ? VK_PIPELINE_STAGE_ALL_COMMANDS_BIT : VK_PIPELINE_STAGE_HOST_BIT,
                     VK_ACCESS_MEMORY_READ_BIT});
    });
}

CASE(host_barrier_from_the_wrong_stage, "no-host-barrier") {
    read_back_after(VK_API_VERSION_1_3, [&](Rig& gpu, Commands commands, const Buffer&) {
        if (!is_wrong) {
            gpu.barrier(commands, shader_write, transfer_read); // A chain of two will do.
        }
        gpu.barrier(commands, transfer_write, host_read);
    });
}

CASE(host_barrier_for_half, "no-host-barrier") {
    read_back_after(VK_API_VERSION_1_2, [&](Rig&, Commands commands, const Buffer& out) {
        Rig::barrier(commands, shader_write, host_read, {out.handle, 0, is_wrong ? 200U : 400U});
    });
}

CASE(host_barrier_in_a_later_batch, "read-before-wait") {
    Rig gpu;
    const Buffer out = gpu.buffer(100);
    VkFence first = gpu.submit(
        gpu.record([&](Commands commands) { gpu.twice(commands, gpu.numbers(100), out); }));
    VkFence second = gpu.submit(
        gpu.record([&](Commands commands) { gpu.barrier(commands, shader_write, host_read); }));
    gpu.wait(is_wrong ? first : second);
    expect(out.words, 2);
}

// The input is read first, and shares the results' page.
CASE(no_host_barrier_beside_the_input, "no-host-barrier") {
    Rig gpu;
    const Buffer both = gpu.numbers(128);
    const Kernel kernel = gpu.kernel("twice");
    gpu.run([&](Commands commands) {
        Rig::dispatch(commands, kernel,
                      gpu.set(kernel, {{both.handle, 0, 256}, {both.handle, 256, 256}}), {0, 64});
        if (!is_wrong) {
            gpu.barrier(commands, shader_write, host_read);
        }
    });
    expect(both.words.first(64), 1);
    expect(both.words.last(64), 2);
}

// One wide load takes both, and its fault names only the first.
CASE(copies_results_with_their_neighbours, "no-host-barrier") {
    Rig gpu;
    const Buffer words = gpu.numbers(8);
    gpu.run([&](Commands commands) {
        vkCmdFillBuffer(commands, words.handle, 4, 4, 77);
        if (!is_wrong) {
            gpu.barrier(commands, transfer_write, host_read);
        }
    });
    std::vector<uint32_t> copy(words.words.size());
    std::memcpy(copy.data(), words.words.data(), words.words.size_bytes());
    expect(std::span{copy}.subspan(1, 1), 77);
}

CASE(sleeps, "read-before-wait") {
    Rig gpu;
    const Buffer out = gpu.buffer(100);
    gpu.submit(gpu.twice_for_the_host(gpu.numbers(100), out));
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
    if (!is_wrong) {
        VKW_CHECK(vkQueueWaitIdle(gpu.compute.handle));
    }
    expect(out.words, 2);
}

CASE(polls_once, "read-before-wait") {
    Rig gpu;
    const Buffer out = gpu.buffer(100);
    VkFence done = gpu.submit(gpu.twice_for_the_host(gpu.numbers(100), out));
    while (vkGetFenceStatus(gpu.device, done) == VK_NOT_READY && !is_wrong) {
    }
    expect(out.words, 2);
}

CASE(waits_for_any, "read-before-wait") {
    Rig gpu;
    const Buffer in = gpu.numbers(100);
    const std::array out{gpu.buffer(100), gpu.buffer(100)};
    const std::array done{gpu.submit(gpu.twice_for_the_host(in, out[0])),
                          gpu.submit(gpu.twice_for_the_host(in, out[1]))};
    VKW_CHECK(vkWaitForFences(gpu.device, 2, done.data(), VK_FALSE, UINT64_MAX));
    expect(out.at(is_wrong ? 1 : 0).words, 2);
}

CASE(writes_results_to_a_file_early, "read-before-wait") {
    Rig gpu;
    const Buffer out = gpu.buffer(100'000);
    VkFence done = gpu.submit(gpu.twice_for_the_host(gpu.numbers(100'000), out));
    if (!is_wrong) {
        gpu.wait(done);
    }
    std::FILE* const file = scratch_file();
    std::fwrite(out.words.data(), 4, out.words.size(), file);
    std::fclose(file);
}

CASE(refills_the_input_early, "write-in-use") {
    Rig gpu;
    const Buffer in = gpu.numbers(100);
    const Buffer out = gpu.buffer(100);
    VkFence done = gpu.submit(gpu.twice_for_the_host(in, out));
    if (!is_wrong) {
        gpu.wait(done);
    }
    in.words[50] = 0;
    gpu.wait(done);
    expect(out.words, 2);
}

CASE(refills_in_place_early, "write-in-use") {
    Rig gpu;
    const Buffer both = gpu.numbers(100);
    VkFence done = gpu.submit(gpu.twice_for_the_host(both, both));
    if (!is_wrong) {
        gpu.wait(done);
    }
    std::iota(both.words.begin(), both.words.end(), 1);
}

CASE(refills_the_staging_buffer_early, "write-in-use") {
    Rig gpu;
    const Buffer staging = gpu.numbers(100, visible);
    gpu.flush(staging);
    VkFence done = gpu.submit(gpu.record(
        [&](Commands commands) { Rig::copy(commands, staging, gpu.buffer(100, local), 400); }));
    if (!is_wrong) {
        gpu.wait(done);
    }
    staging.words[0] = 9;
    gpu.flush(staging);
}

// One buffer is bound whole, and push constants pick the slot. A slot is no whole number of groups.
CASE(ring_in_one_buffer, "write-in-use") {
    Rig gpu;
    constexpr uint32_t slot_size = 100;
    const Buffer in = gpu.buffer(std::size_t{2} * slot_size);
    const Buffer out = gpu.buffer(std::size_t{2} * slot_size);
    std::array<VkFence, 2> done{};
    for (uint32_t batch = 0; batch < 6; ++batch) {
        const uint32_t first = batch % 2 * slot_size;
        const auto refill = [&] {
            std::iota(&in.words[first], &in.words[first] + slot_size, 1000 * batch);
        };
        if (is_wrong) {
            refill();
        }
        if (batch >= 2) {
            gpu.wait(done.at(batch % 2));
            expect(out.words.subspan(first, slot_size), 2, 1000 * (batch - 2));
        }
        refill();
        done.at(batch % 2) = gpu.submit(gpu.twice_for_the_host(in, out, {first, slot_size}));
    }
}

CASE(maps_a_count_of_elements, "past-the-mapping") {
    Rig gpu;
    const Buffer in = gpu.buffer(100);
    vkUnmapMemory(gpu.device, in.memory);
    void* start = nullptr;
    VKW_CHECK(vkMapMemory(gpu.device, in.memory, 0, is_wrong ? 100 : 400, 0, &start));
    std::memset(start, 0, 400);
}

CASE(runs_past_the_allocation, "past-the-mapping") {
    Rig gpu;
    std::memset(gpu.buffer(1024).words.data(), 0, is_wrong ? 4100 : 4096);
}

CASE(ignores_a_short_time_out, "read-before-wait") {
    Rig gpu;
    const Buffer out = gpu.buffer(100);
    VkFence fence = gpu.submit(gpu.twice_for_the_host(gpu.numbers(100), out));
    while (vkWaitForFences(gpu.device, 1, &fence, VK_TRUE, 1000) == VK_TIMEOUT && !is_wrong) {
    }
    expect(out.words, 2);
}

CASE(keeps_the_pointer, "use-after-unmap") {
    Rig gpu;
    const Buffer in = gpu.numbers(100);
    vkUnmapMemory(gpu.device, in.memory);
    expect(is_wrong ? in.words : gpu.map(in.memory, 100), 1);
}

} // namespace
} // namespace rig
