// Right programs that a careless inspector would accuse, or would break.

#include "tests/inspector/rig.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <numeric>
#include <random>
#include <thread>
#include <utility>

namespace rig {
namespace {

constexpr const char* group = "twins";

CASE(every_version, "none") {
    for (uint32_t minor = 0; minor <= 4; ++minor) {
        Rig gpu{{VK_MAKE_API_VERSION(0, 1, minor, 0)}};
        const Buffer both = gpu.numbers(1000);
        Commands commands = gpu.twice_for_the_host(both, both);
        for (uint32_t factor = 2; factor <= 8; factor *= 2) {
            gpu.wait(gpu.submit(commands));
            expect(both.words, factor);
        }
    }
}

// One slot is read from a file and written to one while the other, on the same page, is in flight.
CASE(files_beside_a_batch_in_flight, "none") {
    Rig gpu;
    constexpr uint32_t size = 5003;
    const Buffer ring = gpu.numbers(std::size_t{2} * size);
    const auto free_slot = ring.words.last(size);
    VkFence done = gpu.submit(gpu.twice_for_the_host(ring, ring, {0, size}));
    const auto round_trip = [&](const auto& save, const auto& load) {
        save();
        std::ranges::fill(free_slot, 0);
        load();
        expect(free_slot, 1, size + 1);
    };
    const auto path = std::filesystem::temp_directory_path() / ("slot-" + std::to_string(getpid()));
    auto* const bytes = reinterpret_cast<char*>(free_slot.data());
    const auto length = static_cast<std::streamsize>(free_slot.size_bytes());
    round_trip([&] { std::ofstream{path}.write(bytes, length); },
               [&] { std::ifstream{path}.read(bytes, length); });
    std::filesystem::remove(path);
    std::FILE* const file = scratch_file();
    std::setvbuf(file, nullptr, _IONBF, 0);
    round_trip([&] { std::fwrite(bytes, 4, size, file); },
               [&] {
                   std::fseek(file, 0, SEEK_SET);
                   return std::fread(bytes, 4, size, file);
               });
    std::fclose(file);
    gpu.wait(done);
    expect(ring.words.first(size), 2);
}

// Nothing hands the scratch buffer to the host, and the CPU only ever writes over it.
CASE(scratch_never_read, "none") {
    Rig gpu;
    const Buffer scratch = gpu.buffer(5000);
    const Buffer out = gpu.buffer(5000);
    gpu.run([&](Commands commands) {
        gpu.twice(commands, gpu.numbers(5000), scratch);
        gpu.barrier(commands, shader_write, shader_read);
        gpu.twice(commands, scratch, out);
        Rig::barrier(commands, shader_write, host_read, out.all());
    });
    expect(out.words, 4);
    std::FILE* const file = scratch_file();
    std::fwrite(out.words.data(), 4, 5000, file);
    std::fseek(file, 0, SEEK_SET);
    const std::size_t count = std::fread(scratch.words.data(), 4, 5000, file);
    std::fclose(file);
    expect(scratch.words.first(count), 4);
    gpu.wait(gpu.submit(gpu.twice_for_the_host(scratch, out)));
    expect(out.words, 8);
}

CASE(bytes_that_share_a_word, "none") {
    Rig gpu;
    const Buffer from = gpu.buffer(2);
    const Buffer to = gpu.buffer(2);
    std::memcpy(from.words.data(), "abcdefgh", 8);
    std::memcpy(to.words.data(), "12345678", 8);
    VkFence done = gpu.submit(gpu.record([&](Commands commands) {
        Rig::copy(commands, from, to, 6);
        gpu.barrier(commands, transfer_write, host_read);
    }));
    reinterpret_cast<char*>(to.words.data())[7] = '!';
    gpu.wait(done);
    if (std::memcmp(to.words.data(), "abcdef7!", 8) != 0) {
        throw vkw::Error{"the bytes are wrong."};
    }
}

CASE(events_both_ways, "not-checked") {
    Rig gpu{{VK_API_VERSION_1_0}};
    const Buffer both = gpu.numbers(100);
    const VkEventCreateInfo info{VK_STRUCTURE_TYPE_EVENT_CREATE_INFO};
    VkEvent go = gpu.make(vkCreateEvent, vkDestroyEvent, info);
    VkEvent done = gpu.make(vkCreateEvent, vkDestroyEvent, info);
    VKW_CHECK(vkSetEvent(gpu.device, go));
    gpu.submit(gpu.record([&](Commands commands) {
        vkCmdWaitEvents(commands, 1, &go, VK_PIPELINE_STAGE_HOST_BIT, shader_read.stage, 0, nullptr,
                        0, nullptr, 0, nullptr);
        gpu.twice(commands, both, both);
        gpu.barrier(commands, shader_write, host_read);
        vkCmdSetEvent(commands, done, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
        if (is_wrong) {
            gpu.twice(commands, gpu.numbers(8), gpu.buffer(8));
        }
    }));
    while (vkGetEventStatus(gpu.device, done) != VK_EVENT_SET) {
    }
    expect(both.words, 2);
}

// Each run of one recorded dispatch has a trace of its own, and an empty dispatch has none.
CASE(one_dispatch_run_twice, "out-of-range") {
    Rig gpu;
    const Buffer in = gpu.numbers(256);
    const Buffer out = gpu.buffer(128);
    const Kernel kernel = gpu.kernel("twice");
    VkDescriptorSet set = gpu.set(kernel, {in.all(), out.all()});
    Commands again = gpu.record([&](Commands) {});
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                         VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT};
    VKW_CHECK(vkBeginCommandBuffer(again, &begin));
    Rig::dispatch(again, kernel, set, {0, 0});
    Rig::dispatch(again, kernel, set, {0, is_wrong ? 129U : 128U});
    gpu.barrier(again, shader_write,
                {shader_use.stage | host_read.stage, shader_use.access | host_read.access});
    VKW_CHECK(vkEndCommandBuffer(again));
    const std::array both{again, again};
    const VkSubmitInfo batch{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                             .commandBufferCount = 2,
                             .pCommandBuffers = both.data()};
    VKW_CHECK(vkQueueSubmit(gpu.compute.handle, 1, &batch, VK_NULL_HANDLE));
    VKW_CHECK(vkQueueWaitIdle(gpu.compute.handle));
    expect(out.words, 2);
}

// The guard's signals must reach it, whatever the program does with them.
CASE(signals_of_its_own, "none") {
    Rig gpu;
    const Buffer both = gpu.numbers(128);
    gpu.run([&](Commands commands) { vkCmdFillBuffer(commands, both.handle, 256, 256, 0); });
    const auto leave = [](int) { _exit(3); };
    std::signal(SIGSEGV, leave);
    struct sigaction own {};
    own.sa_handler = leave;
    sigaction(SIGTRAP, &own, nullptr);
    sigset_t all{};
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
    expect(both.words.first(64), 1);
}

CASE(robust_buffers, "out-of-range") {
    const char* const extension = VK_EXT_ROBUSTNESS_2_EXTENSION_NAME;
    const VkPhysicalDeviceFeatures plain{.robustBufferAccess = VK_TRUE};
    const VkPhysicalDeviceRobustness2FeaturesEXT second{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT,
        .robustBufferAccess2 = is_wrong ? VK_FALSE : VK_TRUE};
    Rig gpu{{VK_API_VERSION_1_1, {}, [&](VkDeviceCreateInfo& info) {
                 info.pNext = &second;
                 info.pEnabledFeatures = &plain;
                 info.enabledExtensionCount = 1;
                 info.ppEnabledExtensionNames = &extension;
             }}};
    const Buffer out = gpu.buffer(100);
    gpu.wait(gpu.submit(gpu.twice_for_the_host(gpu.numbers(100), out, {0, 128})));
    expect(out.words, 2);
}

CASE(named_queue, "none") {
    const char* const extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    const Rig gpu{{.change_instance = [&](VkInstanceCreateInfo& info) {
        info.enabledExtensionCount = 1;
        info.ppEnabledExtensionNames = &extension;
    }}};
    const VkDebugUtilsObjectNameInfoEXT name{
        VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, nullptr, VK_OBJECT_TYPE_QUEUE,
        reinterpret_cast<uint64_t>(gpu.compute.handle), "compute"};
    VKW_CHECK(reinterpret_cast<PFN_vkSetDebugUtilsObjectNameEXT>(
        vkGetInstanceProcAddr(gpu.instance, "vkSetDebugUtilsObjectNameEXT"))(gpu.device, &name));
    const VkDebugUtilsLabelEXT label{VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, nullptr, "here"};
    reinterpret_cast<PFN_vkQueueInsertDebugUtilsLabelEXT>(vkGetInstanceProcAddr(
        gpu.instance, "vkQueueInsertDebugUtilsLabelEXT"))(gpu.compute.handle, &label);
}

// Each has a slot of one buffer, and all of the slots are on one page.
CASE(threads, "none") {
    Rig gpu;
    constexpr uint32_t size = 50;
    const Buffer ring = gpu.buffer(std::size_t{4} * size);
    std::mutex rig_mutex;
    std::vector<std::jthread> workers;
    for (uint32_t first = 0; first < 4 * size; first += size) {
        workers.emplace_back([&, first] {
            const auto slot = ring.words.subspan(first, size);
            for (uint32_t round = 1; round < 30; ++round) {
                std::iota(slot.begin(), slot.end(), round);
                std::unique_lock lock{rig_mutex};
                VkFence done = gpu.submit(gpu.twice_for_the_host(ring, ring, {first, size}));
                lock.unlock();
                gpu.wait(done);
                expect(slot, 2, round);
            }
        });
    }
}

// Slots take turns at random to be filled, doubled, waited for and read, always by the rules.
CASE(random_schedules, "none") {
    for (const VkMemoryPropertyFlags kind : {coherent, visible}) {
        Rig gpu;
        std::mt19937 random{kind};
        const uint32_t size = kind == coherent ? 37 : 64; // Otherwise slots must be whole atoms.
        const Buffer ring = gpu.buffer(std::size_t{8} * size, kind);
        struct Slot {
            uint32_t start = 0;
            uint32_t factor = 0;
            VkFence done{};
        };
        std::array<Slot, 8> slots{};
        for (int turn = 0; turn < 300; ++turn) {
            const auto index = static_cast<uint32_t>(random() % slots.size());
            Slot& slot = slots.at(index);
            const auto words = ring.words.subspan(std::size_t{index} * size, size);
            const VkDeviceSize offset = index * words.size_bytes();
            if (slot.done != VK_NULL_HANDLE) {
                gpu.wait(std::exchange(slot.done, {}));
                if (kind != coherent) {
                    gpu.invalidate(ring, offset, words.size_bytes());
                }
                expect(words, slot.factor, slot.start);
            } else if (slot.factor == 0 || random() % 2 == 0) {
                slot = {static_cast<uint32_t>(random() % 1000), 1};
                std::iota(words.begin(), words.end(), slot.start);
                if (kind != coherent) {
                    gpu.flush(ring, offset, words.size_bytes());
                }
            } else {
                slot.factor *= 2;
                slot.done = gpu.submit(gpu.twice_for_the_host(ring, ring, {index * size, size}));
            }
        }
    }
}

// The rest are right either way. In one form the inspector cannot follow them, and must say so.

CASE(gather_beside_a_write, "not-checked") {
    Rig gpu;
    const Buffer in = gpu.numbers(200);
    const Buffer out = gpu.buffer(100);
    const Kernel kernel = gpu.kernel("gather");
    VkFence done = gpu.submit(gpu.record([&](Commands commands) {
        Rig::dispatch(commands, kernel, gpu.set(kernel, {in.all(), out.all()}), {0, 100});
        gpu.barrier(commands, shader_write, host_read);
    }));
    if (!is_wrong) {
        gpu.wait(done);
    }
    in.words[199] = 0;
    gpu.wait(done);
    expect(out.words, 1, 2);
}

} // namespace
} // namespace rig
