#include "tests/judge/steps.hpp"

#include <fmt/format.h>

#include <bit>

namespace judge {
namespace {

class State {
public:
    explicit State(const Objects& objects) : objects_{objects} {}

    void bind_pipeline(const Json& command) {
        const auto found = objects_.shaders.find(command["pipeline"]);
        shader_ = found != objects_.shaders.end() ? found->second : std::make_shared<Shader>();
    }

    void bind_sets(const Json& command) {
        uint32_t number = command["first"];
        std::size_t next_offset = 0;
        for (const Id id : command["sets"]) {
            Set& set = sets_[number++] = objects_.sets.contains(id) ? objects_.sets.at(id) : Set{};
            for (auto& [binding_number, binding] : set.bindings) {
                if (binding.type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC ||
                    binding.type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC) {
                    for (Range& range : binding.elements) {
                        range.offset += command["offsets"].at(next_offset++).get<uint64_t>();
                    }
                }
            }
        }
    }

    void push(const Json& command) {
        const std::size_t offset = command["offset"];
        const std::vector<int> bytes = command["bytes"];
        pushed_.resize(std::max(pushed_.size(), offset + bytes.size()), -1);
        std::ranges::copy(bytes, pushed_.begin() + static_cast<std::ptrdiff_t>(offset));
    }

    Step dispatch(const Json& command) {
        Step step{.command = command, .shader = shader_, .pushed = pushed_};
        for (const auto& [slot, resource] : shader_->resources) {
            const Binding& binding = sets_[slot.first].bindings[slot.second];
            // Which element of an array of descriptors a shader picks is not known.
            if (binding.elements.size() != 1 || binding.elements[0].buffer == 0) {
                continue;
            }
            Access access{.range = binding.elements[0],
                          .place = fmt::format(
                              "{}binding {}{}",
                              slot.first == 0 ? "" : fmt::format("set {}, ", slot.first),
                              slot.second, resource.name.empty() ? "" : " (" + resource.name + ")"),
                          .type = binding.type,
                          .view_format = binding.format};
            if (resource.is_read) {
                step.accesses.insert(step.accesses.begin(), access);
            }
            if (resource.is_written) {
                access.is_write = true;
                step.accesses.push_back(access);
            }
        }
        return step;
    }

    [[nodiscard]] Step transfer(const Json& command) const {
        Step step{.command = command};
        for (const Json& range : command["from"]) {
            step.accesses.push_back({objects_.range_of(range), false, "its source"});
        }
        for (const Json& range : command["to"]) {
            step.accesses.push_back({objects_.range_of(range), true, "its destination"});
        }
        return step;
    }

private:
    const Objects& objects_;
    std::shared_ptr<const Shader> shader_ = std::make_shared<Shader>();
    std::map<uint32_t, Set> sets_;
    std::vector<int> pushed_;
};

} // namespace

bool Step::was_pushed(double number) const {
    const auto bytes =
        std::bit_cast<std::array<uint8_t, sizeof(float)>>(static_cast<float>(number));
    return std::search(pushed.begin(), pushed.end(), bytes.begin(), bytes.end()) != pushed.end();
}

bool Step::reads_from(const Step& earlier) const {
    return std::ranges::any_of(accesses, [&](const Access& read) {
        return !read.is_write && std::ranges::any_of(earlier.accesses, [&](const Access& write) {
            return write.is_write && write.range.overlaps(read.range);
        });
    });
}

std::vector<Step> steps_of(const std::vector<Json>& commands, const Objects& objects) {
    State state{objects};
    std::vector<Step> steps;
    for (const Json& command : commands) {
        const std::string name = command["call"];
        if (name == "vkCmdBindPipeline") {
            state.bind_pipeline(command);
        } else if (name == "vkCmdBindDescriptorSets") {
            state.bind_sets(command);
        } else if (name == "vkCmdPushConstants") {
            state.push(command);
        } else if (name == "vkCmdDispatch") {
            steps.push_back(state.dispatch(command));
        } else if (command.contains("to")) {
            steps.push_back(state.transfer(command));
        } else if (name == "vkCmdPipelineBarrier") {
            steps.push_back({.command = command});
        }
    }
    return steps;
}

} // namespace judge
