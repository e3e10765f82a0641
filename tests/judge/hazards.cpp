#include "tests/judge/hazards.hpp"

#include <fmt/format.h>

#include <set>

namespace judge {
namespace {

using Stages = VkPipelineStageFlags2;

constexpr Stages transfers = VK_PIPELINE_STAGE_2_COPY_BIT | VK_PIPELINE_STAGE_2_CLEAR_BIT;
constexpr Stages compute = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
constexpr Stages indirect = VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT;
constexpr Stages on_the_queue = ~VK_PIPELINE_STAGE_2_HOST_BIT;

// The stages whose memory accesses a mask names.
Stages named_by(Stages mask) {
    return mask | ((mask & VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT) != 0 ? on_the_queue : 0) |
           ((mask & VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT) != 0 ? transfers : 0);
}

// For execution alone, a source takes in the stages before it, and a destination those after it.
Stages up_to(Stages mask) {
    return named_by(mask) | ((mask & compute) != 0 ? indirect : 0) |
           ((mask & VK_PIPELINE_STAGE_2_BOTTOM_OF_PIPE_BIT) != 0 ? on_the_queue : 0);
}

Stages onward_from(Stages mask) {
    return named_by(mask) | ((mask & indirect) != 0 ? compute : 0) |
           ((mask & VK_PIPELINE_STAGE_2_TOP_OF_PIPE_BIT) != 0 ? on_the_queue : 0);
}

// An access in the past, and what the barriers since have done for it.
struct Past {
    Access access;
    std::string command;
    std::size_t finished = SIZE_MAX; // When the CPU learned that it was done.
    bool met_a_barrier = false;
    bool met_one_for_its_bytes = false;
    Stages waiting = 0; // The stages that wait for it.
    bool is_available = false;
    std::set<std::pair<Stages, VkAccessFlags2>> visible_to;

    // The barriers of one call do not chain, so each is judged by the state `before` them all.
    void meet(const Json& barrier, const Past& before, bool covers_it) {
        met_a_barrier = true;
        const Stages source = barrier["source_stages"];
        const Stages destination = barrier["destination_stages"];
        if ((up_to(source) & (access.stage | before.waiting)) == 0) {
            return;
        }
        waiting |= onward_from(destination);
        if (!covers_it) {
            return;
        }
        met_one_for_its_bytes |= !barrier.contains("is_execution_only");
        const bool drains = (named_by(source) & access.stage) != 0 &&
                            (barrier["source_access"].get<uint64_t>() & access.masks) != 0;
        is_available |= drains;
        if (drains || before.is_available) {
            visible_to.emplace(named_by(destination), barrier["destination_access"]);
        }
    }

    // What keeps `next` from being safe after this, or nothing.
    [[nodiscard]] const char* fault_towards(const Access& next) const {
        if (!met_a_barrier) {
            return "No barrier lies between them, so they may run at the same time.";
        }
        if (waiting == 0) {
            return "There is a barrier between them, but its source stage is not the earlier "
                   "command's, so it does not wait for that.";
        }
        if ((waiting & next.stage) == 0) {
            return "There is a barrier between them, but its destination stage is not the later "
                   "command's, so it does not hold that back.";
        }
        if (!access.is_write) {
            return nullptr;
        }
        if (!met_one_for_its_bytes) {
            return "A barrier puts them in order, but no memory barrier covers these bytes, so the "
                   "write may still be in a cache.";
        }
        if (!is_available) {
            return "A barrier puts them in order, but its source half does not name the write, so "
                   "that may still be in a cache.";
        }
        const bool is_visible = std::ranges::any_of(visible_to, [&](const auto& use) {
            return (use.first & next.stage) != 0 && (use.second & next.masks) != 0;
        });
        return is_visible ? nullptr
               : next.is_write
                   ? "The barrier's destination access does not name the later command's write."
                   : "The barrier's destination access does not name the later command's read.";
    }
};

// A run of bytes that every range takes in wholly or not at all.
struct Cell {
    std::optional<Past> write;
    std::vector<Past> reads; // Since the write.
};

class Search {
public:
    Search(const Timeline& timeline, const Objects& objects) : objects_{objects} {
        for (const Submission& submission : timeline) {
            for (const Step& step : submission.steps) {
                for (const Access& access : step.accesses) {
                    cut_at(access.range);
                }
                for (const Json& barrier : step.command.value("barriers", Json::array())) {
                    if (barrier.contains("range")) {
                        cut_at(objects.range_of(barrier["range"]));
                    }
                }
            }
        }
    }

    std::optional<std::string> replay(const Submission& submission) {
        // A wait on the CPU settles everything before it. Semaphores get the benefit of the doubt.
        const auto is_settled = [&](const Past& past) {
            return past.finished < submission.submitted || submission.waits_for_semaphores;
        };
        for (auto& [start, cell] : cells_) {
            std::erase_if(cell.reads, is_settled);
            if (cell.write && is_settled(*cell.write)) {
                cell.write.reset();
            }
        }
        for (const Step& step : submission.steps) {
            if (step.command.contains("barriers")) {
                meet(step.command["barriers"]);
            } else if (auto hazard = perform(step, submission)) {
                return hazard;
            }
        }
        return std::nullopt;
    }

private:
    void cut_at(const Range& range) {
        cells_.try_emplace({range.buffer, range.offset});
        cells_.try_emplace({range.buffer, range.offset + range.size});
    }

    std::vector<Cell*> cells_in(const Range& range) {
        std::vector<Cell*> found;
        for (auto next = cells_.find({range.buffer, range.offset});
             next->first.second < range.offset + range.size; ++next) {
            found.push_back(&next->second);
        }
        return found;
    }

    void meet(const Json& barriers) {
        for (auto& [start, cell] : cells_) {
            const Range first_byte{start.first, start.second, 1};
            const auto update = [&](Past& past) {
                const Past before = past;
                for (const Json& barrier : barriers) {
                    past.meet(barrier, before,
                              !barrier.contains("range") ||
                                  objects_.range_of(barrier["range"]).overlaps(first_byte));
                }
            };
            std::ranges::for_each(cell.reads, update);
            if (cell.write) {
                update(*cell.write);
            }
        }
    }

    std::optional<std::string> perform(const Step& step, const Submission& submission) {
        const std::string kind = step.is_dispatch() ? "dispatch" : "transfer";
        const std::string command = fmt::format("{} {}", kind, ++counts_[kind]);
        for (const Access& access : step.accesses) {
            for (const Cell* cell : cells_in(access.range)) {
                if (auto hazard = hazard_in(*cell, access, command)) {
                    return hazard;
                }
            }
        }
        for (const Access& access : step.accesses) {
            for (Cell* cell : cells_in(access.range)) {
                const Past past{access, command, submission.finished};
                if (access.is_write) {
                    *cell = {past, {}};
                } else {
                    // Whatever waits for this read waits for the earlier ones of its stage too.
                    std::erase_if(cell->reads, [&](const Past& each) {
                        return each.access.stage == access.stage;
                    });
                    cell->reads.push_back(past);
                }
            }
        }
        return std::nullopt;
    }

    // A write that is ordered after the reads since the last write is ordered after that too.
    static std::optional<std::string> hazard_in(const Cell& cell, const Access& next,
                                                const std::string& command) {
        std::vector<Past> earlier = next.is_write ? cell.reads : std::vector<Past>{};
        if (earlier.empty() && cell.write) {
            earlier.push_back(*cell.write);
        }
        for (const Past& past : earlier) {
            if (const char* fault = past.fault_towards(next)) {
                return fmt::format(
                    "{}-AFTER-{}\n  {} {} {}\n  {} {} {}\nThose are the same bytes. {}",
                    next.is_write ? "WRITE" : "READ", past.access.is_write ? "WRITE" : "READ",
                    past.command, past.access.is_write ? "writes" : "reads ", past.access.place,
                    command, next.is_write ? "writes" : "reads ", next.place, fault);
            }
        }
        return std::nullopt;
    }

    const Objects& objects_;
    std::map<std::pair<Id, uint64_t>, Cell> cells_; // By buffer and first byte.
    std::map<std::string, std::size_t> counts_;
};

} // namespace

std::optional<std::string> find_hazard(const std::vector<Json>& calls) {
    const Timeline timeline = timeline_of(calls);
    const Objects objects{calls};
    Search search{timeline, objects};
    for (const Submission& submission : timeline) {
        if (auto hazard = search.replay(submission)) {
            return hazard;
        }
    }
    return std::nullopt;
}

} // namespace judge
