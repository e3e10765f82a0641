// Pools, descriptors, push constants and formats.

#include "tests/inspector/rig.hpp"

#include <array>

namespace rig {
namespace {

constexpr const char* group = "descriptors";
constexpr auto storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;

CASE(too_few_descriptors, "pool-too-small") {
    Rig gpu;
    VkDescriptorSet set{};
    VKW_CHECK(gpu.try_set(gpu.pool(1, is_wrong ? 1 : 2), gpu.set_layout({storage, storage}), set));
}

CASE(pool_of_the_wrong_type, "pool-too-small") {
    Rig gpu{{VK_API_VERSION_1_0}};
    VkDescriptorSet set{};
    VKW_CHECK(gpu.try_set(gpu.pool(1, 8, is_wrong ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : storage),
                          gpu.set_layout({storage}), set));
}

CASE(pool_that_grows, "pool-too-small") {
    Rig gpu;
    VkDescriptorSetLayout layout = gpu.set_layout({storage});
    VkDescriptorPool pool = gpu.pool(2, 2);
    for (int i = 0; i < 7; ++i) {
        VkDescriptorSet set{};
        if (gpu.try_set(pool, layout, set) == VK_ERROR_OUT_OF_POOL_MEMORY && !is_wrong) {
            pool = gpu.pool(2, 2);
            VKW_CHECK(gpu.try_set(pool, layout, set));
        }
    }
}

CASE(pool_that_is_emptied, "pool-too-small") {
    Rig gpu;
    VkDescriptorSetLayout layout = gpu.set_layout({storage});
    VkDescriptorPool pool = gpu.pool(1, 1);
    VkDescriptorSet set{};
    VKW_CHECK(gpu.try_set(pool, layout, set));
    VKW_CHECK(vkFreeDescriptorSets(gpu.device, pool, 1, &set));
    VKW_CHECK(gpu.try_set(pool, layout, set));
    if (!is_wrong) {
        VKW_CHECK(vkResetDescriptorPool(gpu.device, pool, 0));
    }
    VKW_CHECK(gpu.try_set(pool, layout, set));
}

CASE(layout_of_the_wrong_type, "descriptor-mismatch") {
    Rig gpu;
    gpu.kernel("twice",
               gpu.set_layout({is_wrong ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : storage, storage}));
}

CASE(unwritten_binding, "descriptor-mismatch") {
    Rig gpu;
    const Kernel kernel = gpu.kernel("twice");
    VkDescriptorSet set = gpu.set(kernel, std::vector(is_wrong ? 1 : 2, gpu.numbers(8).all()));
    gpu.record([&](Commands commands) { Rig::dispatch(commands, kernel, set, {0, 8}); });
}

CASE(no_storage_usage, "missing-usage") {
    Rig gpu;
    const Buffer buffer =
        gpu.buffer(8, coherent, is_wrong ? VkFlags{VK_BUFFER_USAGE_TRANSFER_DST_BIT} : usual_usage);
    gpu.set(gpu.kernel("twice"), {buffer.all()});
}

CASE(pushes_too_little, "never-pushed") {
    Rig gpu;
    const Kernel kernel = gpu.kernel("twice");
    VkDescriptorSet set = gpu.set(kernel, std::vector(2, gpu.numbers(8).all()));
    gpu.run([&](Commands commands) {
        const Slice slice{0, 8};
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, kernel.pipeline);
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, kernel.layout, 0, 1, &set,
                                0, nullptr);
        vkCmdPushConstants(commands, kernel.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                           is_wrong ? 8 : sizeof slice, &slice);
        vkCmdDispatch(commands, 1, 1, 1);
    });
}

CASE(view_of_another_format, "format-mismatch") {
    Rig gpu;
    constexpr auto texels = VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
    const Buffer buffer = gpu.numbers(100);
    VkBufferView view = gpu.make(vkCreateBufferView, vkDestroyBufferView,
                                 {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                  .buffer = buffer.handle,
                                  .format = is_wrong ? VK_FORMAT_R8G8B8A8_UINT : VK_FORMAT_R32_UINT,
                                  .range = VK_WHOLE_SIZE});
    const Kernel kernel = gpu.kernel("texels", gpu.set_layout({texels}));
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = gpu.set(kernel, {}, texels),
                                     .descriptorCount = 1,
                                     .descriptorType = texels,
                                     .pTexelBufferView = &view};
    vkUpdateDescriptorSets(gpu.device, 1, &write, 0, nullptr);
    gpu.run([&](Commands commands) {
        Rig::dispatch(commands, kernel, write.dstSet, {0, 100});
        gpu.barrier(commands, shader_write, host_read);
    });
    expect(buffer.words, 2);
}

// Each other way of binding must be followed too. The mistake is always to read without waiting.
using Binder = std::function<void(Commands, const std::array<VkDescriptorBufferInfo, 2>&)>;

void bind_and_read(Rig& gpu, const Kernel& kernel, bool is_wrong, const Binder& bind) {
    const Buffer out = gpu.buffer(128);
    const Buffer in = gpu.numbers(128);
    VkFence done = gpu.submit(gpu.record([&](Commands commands) {
        bind(commands, {{{in.handle, 0, 256}, {out.handle, 0, 256}}});
        Rig::dispatch(commands, kernel, {}, {0, 64});
        gpu.barrier(commands, shader_write, host_read);
    }));
    if (!is_wrong) {
        gpu.wait(done);
    }
    expect(out.words.first(64), 2);
}

void bind(Commands commands, const Kernel& kernel, VkDescriptorSet set,
          const std::vector<uint32_t>& offsets = {}) {
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, kernel.layout, 0, 1, &set,
                            static_cast<uint32_t>(offsets.size()), offsets.data());
}

CASE(pushed_descriptors, "read-before-wait") {
    const char* const extension = VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME;
    Rig gpu{{.change_device = [&](VkDeviceCreateInfo& info) {
        info.enabledExtensionCount = 1;
        info.ppEnabledExtensionNames = &extension;
    }}};
    const Kernel kernel = gpu.kernel(
        "twice", gpu.set_layout({storage, storage},
                                VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR));
    const auto push = reinterpret_cast<PFN_vkCmdPushDescriptorSetKHR>(
        vkGetDeviceProcAddr(gpu.device, "vkCmdPushDescriptorSetKHR"));
    bind_and_read(gpu, kernel, is_wrong, [&](Commands commands, const auto& ranges) {
        for (uint32_t i = 0; i < 2; ++i) {
            const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                             .dstBinding = i,
                                             .descriptorCount = 1,
                                             .descriptorType = storage,
                                             .pBufferInfo = &ranges.at(i)};
            push(commands, VK_PIPELINE_BIND_POINT_COMPUTE, kernel.layout, 0, 1, &write);
        }
    });
}

CASE(template_then_copy, "read-before-wait") {
    Rig gpu;
    const Kernel kernel = gpu.kernel("twice");
    bind_and_read(gpu, kernel, is_wrong, [&](Commands commands, const auto& ranges) {
        constexpr std::size_t stride = sizeof(VkDescriptorBufferInfo);
        const std::array<VkDescriptorUpdateTemplateEntry, 2> entries{
            {{0, 0, 1, storage, 0, stride}, {1, 0, 1, storage, stride, stride}}};
        // One copy, which runs on from binding 0 into binding 1.
        const VkCopyDescriptorSet copy{.sType = VK_STRUCTURE_TYPE_COPY_DESCRIPTOR_SET,
                                       .srcSet = gpu.set(kernel, {}),
                                       .dstSet = gpu.set(kernel, {}),
                                       .descriptorCount = 2};
        vkUpdateDescriptorSetWithTemplate(
            gpu.device, copy.srcSet,
            gpu.make(vkCreateDescriptorUpdateTemplate, vkDestroyDescriptorUpdateTemplate,
                     {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_UPDATE_TEMPLATE_CREATE_INFO,
                      .descriptorUpdateEntryCount = 2,
                      .pDescriptorUpdateEntries = entries.data(),
                      .descriptorSetLayout = kernel.set_layout}),
            ranges.data());
        vkUpdateDescriptorSets(gpu.device, 0, nullptr, 1, &copy);
        bind(commands, kernel, copy.dstSet);
    });
}

CASE(dynamic_offsets, "write-in-use") {
    Rig gpu;
    constexpr auto dynamic = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC;
    const Kernel kernel = gpu.kernel("twice", gpu.set_layout({dynamic, dynamic}));
    const Buffer all = gpu.numbers(192);
    VkFence done = gpu.submit(gpu.record([&](Commands commands) {
        bind(commands, kernel,
             gpu.set(kernel, {{all.handle, 0, 256}, {all.handle, 0, 256}}, dynamic), {256, 512});
        Rig::dispatch(commands, kernel, {}, {0, 64});
        gpu.barrier(commands, shader_write, host_read);
    }));
    all.words[is_wrong ? 64 : 63] = 0;
    gpu.wait(done);
    expect(all.words.last(64), 2, 65);
}

} // namespace
} // namespace rig
