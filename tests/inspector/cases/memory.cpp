// Memory types, alignments and sizes.

#include "tests/inspector/rig.hpp"

#include <numeric>

namespace rig {
namespace {

constexpr const char* group = "memory";

// Doubles some numbers in place, in the first allowed type that the test accepts.
void use_first_type(const std::function<bool(uint32_t flags, bool is_allowed)>& accepts) {
    Rig gpu;
    Buffer buffer{gpu.bare_buffer(400)};
    const VkMemoryRequirements needs = gpu.needs(buffer.handle);
    uint32_t chosen = 0;
    for (uint32_t type = gpu.memory_types.memoryTypeCount; type-- > 0;) {
        const uint32_t flags = gpu.memory_types.memoryTypes[type].propertyFlags;
        chosen = accepts(flags, (needs.memoryTypeBits >> type & 1U) != 0) ? type : chosen;
    }
    buffer.memory = gpu.allocate(needs.size, chosen);
    VKW_CHECK(vkBindBufferMemory(gpu.device, buffer.handle, buffer.memory, 0));
    buffer.words = gpu.map(buffer.memory, 100);
    std::iota(buffer.words.begin(), buffer.words.end(), 1);
    gpu.wait(gpu.submit(gpu.twice_for_the_host(buffer, buffer)));
    expect(buffer.words, 2);
}

CASE(type_bits_ignored, "wrong-memory-type") {
    use_first_type([&](uint32_t flags, bool is_allowed) {
        return (is_allowed || is_wrong) && (flags & coherent) == coherent;
    });
}

CASE(tests_bit_0, "wrong-memory-type") {
    use_first_type([&](uint32_t flags, bool is_allowed) {
        // `flags & coherent == coherent` compares first, and so means `flags & 1`.
        return is_allowed && (is_wrong ? (flags & 1U) != 0 : (flags & coherent) == coherent);
    });
}

CASE(any_flag_will_do, "no-flush") {
    use_first_type([&](uint32_t flags, bool is_allowed) {
        return is_allowed && (is_wrong ? (flags & coherent) != 0 : (flags & coherent) == coherent);
    });
}

CASE(falls_back_to_type_0, "wrong-memory-type") {
    const uint32_t wanted = coherent | (is_wrong ? local : 0);
    use_first_type(
        [&](uint32_t flags, bool is_allowed) { return is_allowed && (flags & wanted) == wanted; });
}

CASE(maps_local_memory, "wrong-memory-type") {
    Rig gpu;
    const Buffer buffer = gpu.buffer(8, local);
    if (is_wrong) {
        gpu.map(buffer.memory, 8);
    }
}

CASE(bind_offset, "misaligned") {
    Rig gpu;
    VkBuffer buffer = gpu.bare_buffer(64);
    const VkMemoryRequirements needs = gpu.needs(buffer);
    VKW_CHECK(vkBindBufferMemory(gpu.device, buffer,
                                 gpu.allocate(4096, gpu.type_for(needs.memoryTypeBits, coherent)),
                                 is_wrong ? 128 : needs.alignment));
}

CASE(descriptor_offset, "misaligned") {
    Rig gpu;
    const Buffer buffer = gpu.buffer(256);
    const VkDeviceSize offset =
        is_wrong ? 128 : gpu.properties.limits.minStorageBufferOffsetAlignment;
    gpu.set(gpu.kernel("twice"), {{buffer.handle, 0, 16}, {buffer.handle, offset, 16}});
}

CASE(view_offset, "misaligned") {
    Rig gpu;
    gpu.make(vkCreateBufferView, vkDestroyBufferView,
             {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
              .buffer = gpu.buffer(256).handle,
              .format = VK_FORMAT_R32_UINT,
              .offset = is_wrong ? 64 : gpu.properties.limits.minTexelBufferOffsetAlignment,
              .range = VK_WHOLE_SIZE});
}

CASE(copies_the_padded_size, "wrong-size") {
    Rig gpu;
    const Buffer from = gpu.numbers(100);
    const Buffer to = gpu.buffer(100);
    gpu.record([&](Commands commands) {
        Rig::copy(commands, from, to, is_wrong ? gpu.needs(from.handle).size : 400);
    });
}

CASE(allocates_the_unpadded_size, "wrong-size") {
    Rig gpu;
    VkBuffer buffer = gpu.bare_buffer(400);
    const VkMemoryRequirements needs = gpu.needs(buffer);
    VkDeviceMemory memory =
        gpu.allocate(is_wrong ? 400 : needs.size, gpu.type_for(needs.memoryTypeBits, coherent));
    VKW_CHECK(vkBindBufferMemory(gpu.device, buffer, memory, 0));
}

CASE(flushes_part_of_an_atom, "partial-atom") {
    Rig gpu;
    gpu.flush(gpu.numbers(256, visible), 0,
              is_wrong ? 64 : gpu.properties.limits.nonCoherentAtomSize);
}

CASE(whole_size_of_a_partial_mapping, "partial-atom") {
    Rig gpu;
    const Buffer buffer = gpu.buffer(256, visible);
    vkUnmapMemory(gpu.device, buffer.memory);
    void* mapped = nullptr;
    VKW_CHECK(vkMapMemory(gpu.device, buffer.memory, 0, is_wrong ? 320 : 512, 0, &mapped));
    gpu.flush(buffer);
}

void count_odd(Rig& gpu, Commands commands, const Buffer& in, const Buffer& total) {
    const Kernel kernel = gpu.kernel("count_odd");
    Rig::dispatch(commands, kernel, gpu.set(kernel, {in.all(), total.all()}), {0, 100});
    gpu.barrier(commands, shader_write, host_read);
}

CASE(counter_not_cleared, "fresh-memory") {
    Rig gpu;
    const Buffer total = gpu.buffer(2);
    total.words[0] = 0; // Its neighbour.
    if (!is_wrong) {
        total.words[1] = 0;
    }
    gpu.run([&](Commands commands) { count_odd(gpu, commands, gpu.numbers(100), total); });
    expect(total.words.subspan(1), 50);
}

CASE(local_counter_not_filled, "fresh-memory") {
    Rig gpu;
    const Buffer total = gpu.buffer(2, local);
    gpu.run([&](Commands commands) {
        if (!is_wrong) {
            vkCmdFillBuffer(commands, total.handle, 0, VK_WHOLE_SIZE, 0);
        }
        gpu.barrier(commands, transfer_write, shader_use);
        count_odd(gpu, commands, gpu.numbers(100), total);
    });
}

CASE(uploads_what_was_never_written, "fresh-memory") {
    Rig gpu;
    const Buffer staging = is_wrong ? gpu.buffer(100) : gpu.numbers(100);
    const Buffer in = gpu.buffer(100, local);
    gpu.run([&](Commands commands) {
        Rig::copy(commands, staging, in, 400);
        gpu.barrier(commands, transfer_write, shader_read);
        gpu.twice(commands, in, gpu.buffer(100));
    });
}

// The shader adds to its output only if it is told to.
CASE(adds_to_a_new_buffer, "fresh-memory") {
    Rig gpu;
    const Buffer out = gpu.buffer(100);
    gpu.wait(
        gpu.submit(gpu.twice_for_the_host(gpu.numbers(100), out, {0, 100, is_wrong ? 1U : 0U})));
    expect(out.words, 2);
}

} // namespace
} // namespace rig
