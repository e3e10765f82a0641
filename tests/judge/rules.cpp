#include "tests/judge/rules.hpp"

#include "tests/judge/formats.hpp"
#include "tests/judge/hazards.hpp"
#include "tests/judge/objects.hpp"
#include "tests/judge/text.hpp"
#include "tests/judge/verdict.hpp"

#include <set>

namespace judge {
namespace {

void require_destroyed(const Run& run, const std::string& kind) {
    std::set<Id> alive;
    for (const Json& call : run.calls("vkCreate" + kind)) {
        alive.insert(call["id"].get<Id>());
    }
    for (const Json& call : run.calls("vkDestroy" + kind)) {
        alive.erase(call["id"].get<Id>());
    }
    require(alive.empty(), fmt::format("a Vk{} was never destroyed", kind),
            "Call vkDestroy{} before the program ends. That call is where validation looks for "
            "leaks, so without it every leak goes unreported.",
            kind);
}

// What a pool was made for, and the sets that it has handed out.
struct Pool {
    std::size_t max_sets = 0;
    std::map<VkDescriptorType, std::size_t> capacity;
    std::set<Id> sets;
};

void require_within_capacity(const Pool& pool, const Objects& objects) {
    constexpr const char* headline = "the descriptor pool is too small";
    constexpr const char* why = "This driver let it pass. One that counts returns "
                                "VK_ERROR_OUT_OF_POOL_MEMORY from vkAllocateDescriptorSets.";
    require(pool.sets.size() <= pool.max_sets, headline,
            "Its maxSets is {}, and {} were allocated from it. {}", pool.max_sets, pool.sets.size(),
            why);
    std::map<VkDescriptorType, std::size_t> taken;
    for (const Id set : pool.sets) {
        for (const auto& [number, binding] : objects.sets.at(set).bindings) {
            taken[binding.type] += binding.elements.size();
        }
    }
    for (const auto& [type, count] : taken) {
        const std::size_t capacity = pool.capacity.contains(type) ? pool.capacity.at(type) : 0;
        require(count <= capacity, headline,
                "It was made with {} of the type that the sets use, and they took {}. {}",
                counted(capacity, "descriptor"), count, why);
    }
}

void require_pools_suffice(const Run& run) {
    const Objects objects{run.calls()};
    std::map<Id, Pool> pools;
    const auto judge_all = [&] {
        for (const auto& [id, pool] : pools) {
            require_within_capacity(pool, objects);
        }
    };
    for (const Json& call : run.calls()) {
        if (call["call"] == "vkCreateDescriptorPool") {
            Pool& pool = pools[call["id"]];
            pool.max_sets = call["max_sets"];
            for (const Json& size : call["sizes"]) {
                pool.capacity[size["type"]] += size["count"].get<std::size_t>();
            }
        } else if (call["call"] == "vkAllocateDescriptorSets") {
            pools[call["pool"]].sets.insert(call["id"].get<Id>());
        } else if (call["call"] == "vkResetDescriptorPool") {
            judge_all(); // A pool is fullest just before it gives sets back.
            pools[call["pool"]].sets.clear();
        } else if (call["call"] == "vkFreeDescriptorSets") {
            judge_all();
            for (const Id set : call["sets"]) {
                if (objects.sets.contains(set)) {
                    pools[objects.sets.at(set).pool].sets.erase(set);
                }
            }
        }
    }
    judge_all();
}

void require_constants_pushed(const Run& run) {
    for (const Step& dispatch : dispatches_of(run.calls())) {
        for (const auto& [offset, name] : dispatch.shader->push_constants) {
            require(offset < dispatch.pushed.size() && dispatch.pushed[offset] >= 0,
                    "the shader reads push constants that were never pushed",
                    "It reads `{}` at offset {}, and no vkCmdPushConstants before the dispatch "
                    "wrote there. Until one does, those bytes are undefined.",
                    excerpt(name), offset);
        }
    }
}

} // namespace

void require_general_rules(const Run& run) {
    const auto instances = run.calls("vkCreateInstance");
    require(!instances.empty(), "the program never reached Vulkan",
            "It did not call vkCreateInstance, or it hid that call from the layers. Printing the "
            "right words is not enough.");
    for (const Json& instance : instances) {
        require(instance["switches_validation_off"] == false && instance["is_last_layer"] == true,
                "the program got in validation's way",
                "It switches some of the layer's checks off, or reorders the layers. A silent "
                "layer then proves nothing.");
    }
    require_destroyed(run, "Device");
    require_destroyed(run, "Instance");
    require_pools_suffice(run);
    require_constants_pushed(run);
    const auto hazard = find_hazard(run.calls());
    require(!hazard, hazard_headline, "{}", hazard.value_or(""));
    const auto mismatch = find_format_mismatch(run.calls());
    require(!mismatch, "the shader and the view disagree about the format", "{}",
            mismatch.value_or(""));
}

} // namespace judge
