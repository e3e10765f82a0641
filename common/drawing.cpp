#include "common/drawing.hpp"

namespace vkw {
namespace {

Handle<VkPipelineLayout> create_layout(const Context& gpu, const Drawing& drawing) {
    const VkPushConstantRange range{VK_SHADER_STAGE_VERTEX_BIT, 0, drawing.push_bytes};
    const VkPipelineLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = drawing.set_layout != VK_NULL_HANDLE ? 1U : 0U,
        .pSetLayouts = &drawing.set_layout,
        .pushConstantRangeCount = drawing.push_bytes > 0 ? 1U : 0U,
        .pPushConstantRanges = &range,
    };
    Handle<VkPipelineLayout> layout{gpu.device, vkDestroyPipelineLayout};
    VKW_CHECK(vkCreatePipelineLayout(gpu.device, &info, nullptr, layout.put()));
    return layout;
}

} // namespace

Pipeline create_graphics_pipeline(const Context& gpu, const Drawing& drawing) {
    const auto vertex_shader = load_shader(gpu, drawing.vertex_shader);
    const auto fragment_shader = load_shader(gpu, drawing.fragment_shader);
    constexpr auto stage = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
    const std::array<VkPipelineShaderStageCreateInfo, 2> stages{{
        {.sType = stage,
         .stage = VK_SHADER_STAGE_VERTEX_BIT,
         .module = vertex_shader,
         .pName = "main"},
        {.sType = stage,
         .stage = VK_SHADER_STAGE_FRAGMENT_BIT,
         .module = fragment_shader,
         .pName = "main"},
    }};
    const VkPipelineVertexInputStateCreateInfo input{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = static_cast<uint32_t>(drawing.bindings.size()),
        .pVertexBindingDescriptions = drawing.bindings.data(),
        .vertexAttributeDescriptionCount = static_cast<uint32_t>(drawing.attributes.size()),
        .pVertexAttributeDescriptions = drawing.attributes.data(),
    };
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = drawing.topology,
    };
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1,
    };
    const VkPipelineRasterizationStateCreateInfo rasteriser{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .lineWidth = 1,
    };
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT,
    };
    const VkPipelineColorBlendAttachmentState adding{
        .blendEnable = drawing.adds ? VK_TRUE : VK_FALSE,
        .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE,
        .colorBlendOp = VK_BLEND_OP_ADD,
        // Alpha stays as it was cleared, so that the picture is opaque.
        .colorWriteMask =
            VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT,
    };
    const VkPipelineColorBlendStateCreateInfo blending{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &adding,
    };
    const std::array given_later{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = given_later.size(),
        .pDynamicStates = given_later.data(),
    };
    const VkPipelineRenderingCreateInfo target{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = 1,
        .pColorAttachmentFormats = &drawing.format,
    };
    Pipeline pipeline{create_layout(gpu, drawing), {gpu.device, vkDestroyPipeline}};
    // [pipeline]
    const VkGraphicsPipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &target, // The format that it draws into.
        .stageCount = stages.size(),
        .pStages = stages.data(),           // The two shaders.
        .pVertexInputState = &input,        // What is fetched for each vertex.
        .pInputAssemblyState = &assembly,   // Points or triangles.
        .pViewportState = &viewport,        // Which part of the target.
        .pRasterizationState = &rasteriser, // Filled, and seen from both sides.
        .pMultisampleState = &samples,      // One sample to a pixel.
        .pColorBlendState = &blending,      // Replace what is there, or add to it.
        .pDynamicState = &dynamic,          // What is left until the commands.
        .layout = pipeline.layout,
    };
    VKW_CHECK(vkCreateGraphicsPipelines(gpu.device, VK_NULL_HANDLE, 1, &info, nullptr,
                                        pipeline.handle.put()));
    // [pipeline]
    return pipeline;
}

// [pass]
void record_pass(VkCommandBuffer commands, VkImageView target, VkExtent3D extent,
                 const std::function<void()>& draw) {
    const VkRenderingAttachmentInfo attachment{
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = target,
        .imageLayout = drawn_to.layout,
        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
        .clearValue{.color{.float32{0, 0, 0, 1}}},
    };
    const VkRenderingInfo pass{
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea{.extent{extent.width, extent.height}},
        .layerCount = 1,
        .colorAttachmentCount = 1,
        .pColorAttachments = &attachment,
    };
    const VkViewport viewport{
        0, 0, static_cast<float>(extent.width), static_cast<float>(extent.height), 0, 1};
    vkCmdBeginRendering(commands, &pass);
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &pass.renderArea);
    draw();
    vkCmdEndRendering(commands);
}
// [pass]

void record_bind(VkCommandBuffer commands, const Pipeline& pipeline, VkDescriptorSet set) {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline.handle);
    if (set != VK_NULL_HANDLE) {
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline.layout, 0, 1,
                                &set, 0, nullptr);
    }
}

} // namespace vkw
