// What a shader does to memory in a dispatch or a draw, from its formulas and what is bound.

#include "tools/inspector/host/execution.hpp"
#include "tools/inspector/host/formats.hpp"
#include "tools/inspector/report.hpp"
#include "tools/inspector/shader/reach.hpp"

#include <fmt/format.h>

namespace inspector::host {
namespace {

using shader::Resource;
using Slots = std::map<std::pair<uint32_t, uint32_t>, Binding>; // By set and binding.

bool is_sampled(VkDescriptorType type) {
    return type == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER ||
           type == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE ||
           type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}

bool is_uniform(VkDescriptorType type) {
    return type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER ||
           type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC || is_sampled(type);
}

Use use_through(const Descriptor& descriptor, VkDescriptorType type, bool is_write,
                Certainty certainty, Stages stage) {
    const VkAccessFlags2 read = is_sampled(type)   ? VK_ACCESS_2_SHADER_SAMPLED_READ_BIT
                                : is_uniform(type) ? VK_ACCESS_2_UNIFORM_READ_BIT
                                                   : VK_ACCESS_2_SHADER_STORAGE_READ_BIT;
    Use use = use_of(descriptor.buffer, descriptor.offset, descriptor.size, is_write, stage,
                     is_write ? VK_ACCESS_2_SHADER_WRITE_BIT | VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT
                              : VK_ACCESS_2_SHADER_READ_BIT | read);
    use.certainty = certainty;
    return use;
}

// The bound sets, with their dynamic offsets added.
Slots slots_of(const std::map<uint32_t, BoundSet>& sets) {
    Slots slots;
    for (const auto& [number, bound_set] : sets) {
        std::size_t first_offset = 0;
        for (const auto& [binding_number, binding] : *bound_set.set) {
            Binding& slot = slots[{number, binding_number}] = binding;
            if (!binding.is_dynamic()) {
                continue;
            }
            for (auto& [element, descriptor] : slot.elements) {
                const std::size_t index = first_offset + element;
                const auto& offsets = bound_set.dynamic_offsets;
                descriptor.offset += index < offsets.size() ? offsets[index] : 0;
            }
            first_offset += binding.count;
        }
    }
    return slots;
}

std::string place_of(const Resource& resource) {
    return fmt::format(
        "{}binding {}{}", resource.set == 0 ? "" : fmt::format("set {}, ", resource.set),
        resource.binding, resource.name.empty() ? "" : " (" + tame(resource.name) + ")");
}

class ShaderRun {
public:
    ShaderRun(Execution& execution, const shader::Formulas& formulas, Stages stage)
        : execution_{execution}, formulas_{formulas}, stage_{stage},
          slots_{slots_of(is_a_dispatch() ? execution.bound.sets : execution.bound.drawing_sets)} {}

    std::vector<Use> find_uses(shader::Launch launch) {
        use_whole_descriptors();
        launch.word_at = [&](const Resource& resource, uint64_t offset) {
            return word_at(resource, offset);
        };
        launch.size_of = [&](const Resource& resource) { return size_of(resource); };
        for (const shader::Touch& touch : reach_of(formulas_, launch)) {
            const Resource& resource = formulas_.resources[touch.site->resource];
            if (resource.is_pushed) {
                judge_pushed(touch);
            } else if (slots_.contains({resource.set, resource.binding})) {
                add_uses(resource, touch);
            } else {
                execution_.give_up("A shader gets its buffers from outside any descriptor set.");
            }
        }
        return std::move(uses_);
    }

    [[nodiscard]] trace::Dispatch traced(const trace::Plan& plan, const Grid& grid) const {
        trace::Dispatch dispatch{plan};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            dispatch.first_group[axis] = static_cast<uint32_t>(grid.first[axis].least);
        }
        for (const trace::Variable& variable : plan.variables) {
            auto& views = dispatch.views.emplace_back();
            const auto slot = slots_.find({variable.set, variable.binding});
            if (slot == slots_.end() || variable.is_pointer ||
                variable.space == trace::Space::shared || variable.space == trace::Space::local) {
                continue;
            }
            for (const auto& [element, descriptor] : slot->second.elements) {
                if (descriptor.buffer && descriptor.buffer->memory) {
                    const uint64_t unit =
                        variable.space == trace::Space::image ? texel_size(descriptor.format) : 1;
                    views[element] = {&descriptor.buffer->memory->freshness, descriptor.in_memory(),
                                      static_cast<uint32_t>(unit), descriptor.extent.width,
                                      descriptor.extent.height};
                }
            }
        }
        return dispatch;
    }

private:
    [[nodiscard]] bool is_a_dispatch() const {
        return stage_ == VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
    }

    void use_whole_descriptors() {
        std::vector<Use> uses;
        for (const auto& [slot, binding] : slots_) {
            const bool escapes = std::ranges::any_of(formulas_.resources, [&,
                                                                           at = slot](auto& each) {
                return each.escapes && !each.is_pushed && std::pair{each.set, each.binding} == at;
            });
            for (const auto& [element, descriptor] : binding.elements) {
                uses.push_back(use_through(
                    descriptor, binding.type, is_a_dispatch() && !is_uniform(binding.type),
                    escapes ? Certainty::unknown : Certainty::unlikely, stage_));
            }
            if (escapes) {
                report_not_checked("A shader passes a buffer to an instruction that the inspector "
                                   "does not know, so its hazards and flushes were not followed.");
            }
        }
        execution_.perform(std::move(uses));
    }

    [[nodiscard]] Descriptor first_descriptor(const Resource& resource) const {
        const auto found = slots_.find({resource.set, resource.binding});
        return found != slots_.end() ? look_up(found->second.elements, 0) : Descriptor{};
    }

    [[nodiscard]] std::optional<uint32_t> word_at(const Resource& resource, uint64_t offset) const {
        if (!resource.is_pushed) {
            return execution_.word_at(first_descriptor(resource), offset);
        }
        const auto& pushed = execution_.bound.pushed;
        uint32_t word = 0;
        for (uint64_t at = offset + sizeof word; at-- > offset;) {
            const auto byte = at < pushed.size() ? pushed[at] : std::nullopt;
            if (!byte) {
                return std::nullopt;
            }
            word = word << 8U | *byte;
        }
        return word;
    }

    [[nodiscard]] uint64_t size_of(const Resource& resource) const {
        const Descriptor descriptor = first_descriptor(resource);
        const uint64_t bytes = descriptor.buffer ? descriptor.in_memory().size() : 0;
        return bytes / (resource.is_texels ? texel_size(descriptor.format) : 1);
    }

    void judge_pushed(const shader::Touch& touch) const {
        const auto& pushed = execution_.bound.pushed;
        // The last byte of the first value, since an array may be read only in part.
        for (const uint64_t at : {touch.range.begin, touch.range.begin + touch.site->size - 1}) {
            if (at >= pushed.size() || !pushed[at]) {
                report("never-pushed", tame(touch.site->member),
                       fmt::format("The shader reads `{}` at offset {}, and no vkCmdPushConstants "
                                   "before the {} wrote there.",
                                   tame(touch.site->member), touch.range.begin,
                                   is_a_dispatch() ? "vkCmdDispatch" : "draw"));
            }
        }
    }

    void add_uses(const Resource& resource, const shader::Touch& touch) {
        const Binding& binding = slots_[{resource.set, resource.binding}];
        Certainty certainty =
            touch.is_firm && !resource.is_image ? Certainty::all_of_it : Certainty::some_of_it;
        if (!touch.elements.is_firm && binding.count > 1) {
            certainty = Certainty::unknown;
            report_not_checked("Which element of an array of descriptors a shader uses depends on "
                               "data, so its hazards and flushes were not followed.");
        }
        for (const auto& [element, descriptor] : binding.elements) {
            if (element < touch.elements.least || element > touch.elements.most) {
                continue;
            }
            if (!descriptor.buffer) {
                if (resource.is_image) {
                    report_not_checked(unfollowed_image);
                }
                continue;
            }
            const uint64_t unit = resource.is_texels ? texel_size(descriptor.format) : 1;
            Use use =
                use_through(descriptor, binding.type, touch.site->is_write, certainty, stage_);
            if (!resource.is_image) { // Of an image, a dispatch is taken to reach the whole view.
                use.range = use.range.part(touch.range.begin * unit, touch.range.size() * unit);
            }
            use.place = place_of(resource);
            if (binding.type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER || resource.is_image) {
                judge_format(use.place, resource.image_format, descriptor.format);
            }
            add(std::move(use));
        }
    }

    // An unrolled loop makes many loads of nearly the same bytes.
    void add(Use use) {
        const auto same = std::ranges::find_if(uses_, [&](const Use& each) {
            return each.buffer == use.buffer && each.is_write == use.is_write &&
                   each.certainty == use.certainty && each.place == use.place &&
                   each.range.overlaps(use.range);
        });
        if (same != uses_.end()) {
            same->range = same->range.joined(use.range);
        } else {
            uses_.push_back(std::move(use));
        }
    }

    Execution& execution_;
    const shader::Formulas& formulas_;
    Stages stage_;
    Slots slots_;
    std::vector<Use> uses_;
};

} // namespace

void dispatch(Execution& execution, const Grid& grid) {
    const auto& pipeline = execution.bound.pipeline;
    if (!pipeline || !pipeline->formulas.is_understood) {
        execution.give_up("The inspector could not read the shader of a dispatch.");
        return;
    }
    if (pipeline->formulas.uses_images) {
        report_not_checked(unfollowed_image);
        execution.use_unfollowed(false);
    }
    if (pipeline->formulas.uses_addresses && !pipeline->plan) {
        execution.give_up(pipeline->why_not_traced);
    }
    if (std::ranges::count(pipeline->formulas.resources, true, &Resource::is_fetched) > 0) {
        report_not_checked("A compute shader calls texelFetch on an image, so those coordinates "
                           "were not checked.");
    }
    ShaderRun run{execution, pipeline->formulas, VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT};
    std::vector<Use> uses = run.find_uses({grid.first, grid.count});
    std::vector<Use> sampled;
    std::ranges::copy_if(uses, std::back_inserter(sampled), [](const Use& use) {
        return use.memory && use.memory->is_an_image &&
               (use.masks & VK_ACCESS_2_SHADER_SAMPLED_READ_BIT) != 0;
    });
    if (!sampled.empty()) {
        execution.require_some_written(sampled);
    }
    if (pipeline->plan) {
        execution.perform(std::move(uses),
                          {pipeline, run.traced(*pipeline->plan, grid), grid.serial, grid.most});
    } else {
        report_not_checked(pipeline->why_not_traced);
        execution.perform(std::move(uses));
    }
}

std::vector<Use> uses_in_a_draw(Execution& execution, const shader::Formulas& formulas,
                                Stages stage, shader::Interval vertices,
                                shader::Interval instances) {
    return ShaderRun{execution, formulas, stage}.find_uses(
        {.vertices = vertices, .instances = instances});
}

} // namespace inspector::host
