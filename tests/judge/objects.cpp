#include "tests/judge/objects.hpp"

#include <bit>

namespace judge {
namespace {

// `count` descriptors from a binding's element on. An update runs on into the next bindings.
std::vector<Range*> descriptors(Set& set, uint32_t binding, std::size_t element,
                                std::size_t count) {
    std::vector<Range*> found;
    for (auto next = set.bindings.lower_bound(binding); next != set.bindings.end(); ++next) {
        for (Range& range : next->second.elements) {
            if (element > 0) {
                --element;
            } else if (found.size() < count) {
                found.push_back(&range);
            }
        }
    }
    return found;
}

void update_sets(Objects& objects, const Json& call) {
    for (const Json& write : call["writes"]) {
        Set& set = objects.sets[write["set"]];
        std::vector<Range> ranges;
        for (const Json& range : write["ranges"]) {
            ranges.push_back(objects.range_of(range));
        }
        for (const Id view : write["views"]) {
            ranges.push_back(objects.views[view].range);
        }
        if (!write["views"].empty()) {
            set.bindings[write["binding"]].format = objects.views[write["views"][0]].format;
        }
        const auto to = descriptors(set, write["binding"], write["element"], ranges.size());
        for (std::size_t i = 0; i < to.size(); ++i) {
            *to[i] = ranges[i];
        }
    }
    for (const Json& copy : call["copies"]) {
        const auto from = descriptors(objects.sets[copy["from_set"]], copy["from_binding"],
                                      copy["from_element"], copy["count"]);
        const auto to =
            descriptors(objects.sets[copy["set"]], copy["binding"], copy["element"], from.size());
        for (std::size_t i = 0; i < to.size(); ++i) {
            *to[i] = *from[i];
        }
    }
}

// Every rule replays the log, and a shader is slow to read.
std::shared_ptr<const Shader> shader_of(const Json& call) {
    static std::map<std::size_t, std::shared_ptr<const Shader>> by_hash;
    auto& shader = by_hash[call["hash"]];
    if (!shader) {
        shader = std::make_shared<Shader>(call["words"].get<std::vector<uint32_t>>());
    }
    return shader;
}

void keep_contents(Memory& memory, const Json& call) {
    constexpr std::size_t furthest_kept = 1 << 24;
    std::size_t at = call["offset"];
    if (at > furthest_kept) {
        return;
    }
    for (const Json& run : call.value("contents", Json::array())) {
        const std::size_t length = run[1];
        memory.bytes.resize(std::max(memory.bytes.size(), at + length), -1);
        const uint32_t word = run[0];
        for (std::size_t i = 0; i < length; ++i) {
            memory.bytes[at + i] = static_cast<uint8_t>(word >> (i % 4 * 8));
        }
        at += length;
    }
}

} // namespace

Objects::Objects(const std::vector<Json>& calls) {
    for (const Json& call : calls) {
        replay(call);
    }
}

Range Objects::range_of(const Json& range) const {
    Range result{range["buffer"], range["offset"], range["range"]};
    if (const auto buffer = buffers.find(result.buffer);
        buffer != buffers.end() && result.size == VK_WHOLE_SIZE) {
        result.size = buffer->second.size - result.offset;
    }
    return result;
}

std::vector<Range> Objects::places_of(const std::vector<double>& numbers) const {
    std::vector<int> wanted;
    for (const double number : numbers) {
        const auto bytes =
            std::bit_cast<std::array<uint8_t, sizeof(float)>>(static_cast<float>(number));
        wanted.insert(wanted.end(), bytes.begin(), bytes.end());
    }
    std::vector<Range> places;
    for (const auto& [id, buffer] : buffers) {
        if (wanted.empty() || !memories.contains(buffer.memory)) {
            continue;
        }
        const std::vector<int>& bytes = memories.at(buffer.memory).bytes;
        const auto at = [&](uint64_t offset) {
            return bytes.begin() +
                   static_cast<std::ptrdiff_t>(std::min<uint64_t>(offset, bytes.size()));
        };
        const auto start = at(buffer.offset);
        const auto end = at(buffer.offset + buffer.size);
        if (const auto found = std::search(start, end, wanted.begin(), wanted.end());
            found != end) {
            places.push_back({id, static_cast<uint64_t>(found - start), wanted.size()});
        }
    }
    return places;
}

void Objects::replay(const Json& call) {
    const std::string name = call["call"];
    if (name == "vkCreateBuffer") {
        buffers[call["id"]] = {call["size"], call["needed_size"], call["alignment"], call["usage"]};
    } else if (name == "vkCreateBufferView") {
        views[call["id"]] = {range_of(call), call["format"]};
    } else if (name == "vkCreateShaderModule") {
        shaders[call["id"]] = shader_of(call);
    } else if (name == "vkCreateComputePipelines" && shaders.contains(call["module"])) {
        shaders[call["id"]] = shaders[call["module"]];
    } else if (name == "vkAllocateMemory") {
        memories[call["id"]] = {call["size"], call["type"]};
    } else if (name == "vkBindBufferMemory") {
        Buffer& buffer = buffers[call["buffer"]];
        buffer.memory = call["memory"];
        buffer.offset = call["offset"];
    } else if (name == "vkUnmapMemory") {
        keep_contents(memories[call["memory"]], call);
    } else if (name == "vkCreateDescriptorSetLayout") {
        auto& layout = set_layouts[call["id"]];
        for (const Json& binding : call["bindings"]) {
            layout[binding["binding"]] = {binding["type"], binding["stages"],
                                          std::vector<Range>(binding["count"].get<std::size_t>())};
        }
    } else if (name == "vkAllocateDescriptorSets") {
        sets[call["id"]] = {call["layout"], call["pool"], set_layouts[call["layout"]]};
    } else if (name == "vkUpdateDescriptorSets") {
        update_sets(*this, call);
    }
}

} // namespace judge
