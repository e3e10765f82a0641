// Descriptor sets and pipelines as the host checks know them.
#pragma once

#include "tools/inspector/chain.hpp"
#include "tools/inspector/host/objects.hpp"
#include "tools/inspector/rewrite/plan.hpp"
#include "tools/inspector/shader/formulas.hpp"

namespace inspector::host {

// A part of a buffer, or of an image, and its format if it has one.
struct Descriptor {
    std::shared_ptr<Buffer> buffer; // Null if it is not written, or is not followed.
    uint64_t offset = 0;
    uint64_t size = 0;
    VkFormat format = VK_FORMAT_UNDEFINED;
    VkExtent3D extent{};     // Of an image.
    uint64_t all_levels = 0; // Its size for a sampler, which reaches more than the first level.

    [[nodiscard]] Range in_memory() const { return buffer->range.part(offset, size); }
};

struct Binding {
    VkDescriptorType type{};
    uint32_t count = 0;
    std::map<uint32_t, Descriptor> elements;

    [[nodiscard]] bool is_dynamic() const {
        return type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC ||
               type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC;
    }
};

using Set = std::map<uint32_t, Binding>; // By binding number. With no elements, it is a layout.

// A write of buffers or views, with each handle looked up.
struct DescriptorWrite {
    uint32_t binding = 0;
    uint32_t element = 0;
    std::vector<Descriptor> descriptors;

    void apply_to(Set& set) const;
};

struct Template {
    std::vector<VkDescriptorUpdateTemplateEntry> entries;
};

// What a draw fetches from one vertex buffer.
struct VertexInput {
    uint64_t stride = 0;
    Range bytes; // Of each element.
    bool is_per_instance = false;
};

struct Pipeline {
    shader::Formulas formulas;
    std::optional<trace::Plan> plan; // If its shader is traced.
    std::string why_not_traced;      // Or, for a graphics pipeline, why it is not followed at all.

    std::map<Stages, shader::Formulas> drawing_stages;
    std::map<uint32_t, VertexInput> vertex_inputs;
};

} // namespace inspector::host
