// Buffers that a shader reaches through pointers.

#include "tests/inspector/rig.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace rig {
namespace {

constexpr const char* group = "addresses";
constexpr VkBufferUsageFlags addressed = usual_usage | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;

struct Pointers : Rig {
    explicit Pointers(VkMemoryPropertyFlags wanted = coherent)
        : both{buffer(100, wanted, addressed)} {
        std::iota(both.words.begin(), both.words.end(), 1);
    }

    [[nodiscard]] uint64_t address_of(VkBuffer handle) const {
        const VkBufferDeviceAddressInfo info{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr,
                                             handle};
        return vkGetBufferDeviceAddress(device, &info);
    }

    void record_at(Commands commands, uint64_t address, uint32_t count = 100) const {
        dispatch(commands, shader, {},
                 {static_cast<uint32_t>(address), count, static_cast<uint32_t>(address >> 32U)});
    }

    void run_at(uint64_t address, uint32_t count = 100) {
        run([&](Commands commands) {
            record_at(commands, address, count);
            barrier(commands, shader_write, host_read);
        });
    }

    Buffer both;
    uint64_t start = address_of(both.handle);
    Kernel shader = kernel("address");
};

CASE(past_its_buffer, "bad-pointer") {
    Pointers gpu;
    gpu.run_at(gpu.start + 40, is_wrong ? 91 : 90);
    expect(gpu.both.words.subspan(10), 2, 11);
}

CASE(null_pointer, "bad-pointer") {
    Pointers gpu;
    gpu.run_at(0, is_wrong ? 1 : 0);
}

CASE(wrong_high_half, "bad-pointer") {
    Pointers gpu;
    gpu.run_at(gpu.start + (is_wrong ? uint64_t{1} << 32U : 0));
    expect(gpu.both.words, 2);
}

CASE(misaligned_pointer, "bad-pointer") {
    Pointers gpu;
    gpu.run_at(gpu.start + (is_wrong ? 2 : 4), 10);
}

// The second buffer starts where the first ends.
CASE(into_the_next_buffer, "bad-pointer") {
    Pointers gpu;
    const std::array halves{gpu.bare_buffer(256, addressed), gpu.bare_buffer(256, addressed)};
    VkDeviceMemory memory =
        gpu.allocate(512, gpu.type_for(gpu.needs(halves[0]).memoryTypeBits, coherent));
    VKW_CHECK(vkBindBufferMemory(gpu.device, halves[0], memory, 0));
    VKW_CHECK(vkBindBufferMemory(gpu.device, halves[1], memory, 256));
    std::ranges::fill(gpu.map(memory, 128), 1);
    gpu.run_at(gpu.address_of(halves[1]), 64);
    gpu.run_at(gpu.address_of(halves[0]), is_wrong ? 65 : 64);
}

// The caller destroys it.
VkBuffer brief_buffer(Pointers& gpu) {
    const VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = 400, .usage = addressed};
    VkBuffer brief{};
    VKW_CHECK(vkCreateBuffer(gpu.device, &info, nullptr, &brief));
    const VkMemoryRequirements needs = gpu.needs(brief);
    VkDeviceMemory memory = gpu.allocate(needs.size, gpu.type_for(needs.memoryTypeBits, coherent));
    VKW_CHECK(vkBindBufferMemory(gpu.device, brief, memory, 0));
    std::ranges::fill(gpu.map(memory, 100), 1);
    return brief;
}

CASE(destroyed_buffer, "bad-pointer") {
    Pointers gpu;
    VkBuffer brief = brief_buffer(gpu);
    const uint64_t address = gpu.address_of(brief);
    gpu.run_at(address);
    vkDestroyBuffer(gpu.device, brief, nullptr);
    gpu.run_at(is_wrong ? address : gpu.start);
}

CASE(destroyed_while_pointed_at, "still-in-use") {
    Pointers gpu;
    VkBuffer brief = brief_buffer(gpu);
    VkFence done = gpu.submit(
        gpu.record([&](Commands commands) { gpu.record_at(commands, gpu.address_of(brief)); }));
    if (!is_wrong) {
        gpu.wait(done);
    }
    vkDestroyBuffer(gpu.device, brief, nullptr);
}

CASE(off_the_end_of_a_list, "bad-pointer") {
    Pointers gpu;
    gpu.shader = gpu.kernel("linked");
    const Buffer other = gpu.buffer(4, coherent, addressed);
    const auto link = [](std::span<uint32_t> node, uint64_t next) {
        const std::array words{static_cast<uint32_t>(next), static_cast<uint32_t>(next >> 32U), 0U,
                               1U};
        std::ranges::copy(words, node.begin());
    };
    link(gpu.both.words, gpu.address_of(other.handle));
    link(other.words, gpu.start + 32);
    link(gpu.both.words.subspan(8), 0);
    gpu.run_at(gpu.start, is_wrong ? 4 : 3);
    for (const auto node : {gpu.both.words, other.words, gpu.both.words.subspan(8)}) {
        expect(node.subspan(3, 1), 2);
    }
}

CASE(race_through_pointers, "buffer-race") {
    Pointers gpu;
    gpu.shader = gpu.kernel("address", {}, {is_wrong ? 2U : 1U});
    gpu.run_at(gpu.start);
}

CASE(unwritten_through_a_pointer, "fresh-memory") {
    Pointers gpu;
    const Buffer fresh = gpu.buffer(100, local, addressed);
    gpu.run([&](Commands commands) {
        Rig::copy(commands, gpu.both, fresh, is_wrong ? 396 : 400);
        gpu.barrier(commands, transfer_write, shader_use);
        gpu.record_at(commands, gpu.address_of(fresh.handle));
    });
}

// Two dispatches on different halves need no barrier.
CASE(hazard_between_pointers, "hazard") {
    Pointers gpu;
    gpu.run([&](Commands commands) {
        gpu.record_at(commands, gpu.start, is_wrong ? 51 : 50);
        gpu.record_at(commands, gpu.start + 200, 50);
        gpu.barrier(commands, shader_write, host_read);
    });
    expect(gpu.both.words, 2);
}

CASE(hazard_with_a_descriptor, "hazard") {
    Pointers gpu;
    const Buffer out = gpu.buffer(100);
    gpu.run([&](Commands commands) {
        gpu.record_at(commands, gpu.start);
        if (!is_wrong) {
            gpu.barrier(commands, shader_write, shader_read);
        }
        gpu.twice(commands, gpu.both, out);
        gpu.barrier(commands, shader_write, host_read);
    });
    expect(out.words, 4);
}

CASE(pointer_without_a_flush, "no-flush") {
    Pointers gpu{visible};
    if (!is_wrong) {
        gpu.flush(gpu.both);
    }
    gpu.run_at(gpu.start);
    gpu.invalidate(gpu.both);
    expect(gpu.both.words, 2);
}

CASE(pointer_without_a_host_barrier, "no-host-barrier") {
    Pointers gpu;
    gpu.run([&](Commands commands) {
        gpu.record_at(commands, gpu.start);
        gpu.barrier(commands, shader_write, is_wrong ? shader_read : host_read);
    });
    expect(gpu.both.words, 2);
}

// Right either way.
CASE(too_many_addresses, "not-checked") {
    Pointers gpu;
    uint64_t last = 0;
    for (int more = is_wrong ? 255 : 254; more > 0; --more) {
        const Buffer another = gpu.buffer(1, coherent, addressed);
        another.words[0] = 1;
        last = std::max(last, gpu.address_of(another.handle));
    }
    gpu.run_at(last, 1);
    gpu.run_at(gpu.start);
    expect(gpu.both.words, 2);
}

} // namespace
} // namespace rig
