#include "tools/inspector/host/aftermath.hpp"

#include "tools/inspector/report.hpp"
#include "tools/inspector/trace/examine.hpp"

#include <fmt/format.h>

namespace inspector::host {
namespace {

using Uses = std::vector<std::shared_ptr<const Use>>;

void follow_untraced(const Uses& uses) {
    if (uses.size() == 2 && uses[0]->is_certain() && !uses[0]->is_write && uses[1]->is_write &&
        uses[0]->stage == VK_PIPELINE_STAGE_2_COPY_BIT) {
        uses[1]->memory->freshness.copy(uses[0]->memory->freshness, uses[0]->range.begin,
                                        uses[1]->range);
        return;
    }
    for (const auto& use : uses) {
        if (use->is_write && use->certainty != Certainty::unlikely) {
            use->memory->freshness.write(use->range);
        } else if (use->stage == VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT &&
                   use->memory->freshness.has_fresh(use->range)) {
            report("fresh-memory", subject_of(*use),
                   fmt::format("Nothing has written all of {}, and it is read by {}.",
                               describe(*use, use->range), describe(*use)));
        }
    }
}

void judge_grid(const Aftermath::Traced& traced) {
    const trace::Dispatch& dispatch = traced.dispatch;
    if (dispatch.groups_x > traced.most[0] || dispatch.groups_y > traced.most[1]) {
        report(
            "over-a-limit", "an indirect dispatch",
            fmt::format("{} found {} by {} workgroups in its buffer, and the device allows {} by "
                        "{} (maxComputeWorkGroupCount).",
                        dispatch.command, dispatch.groups_x, dispatch.groups_y, traced.most[0],
                        traced.most[1]));
    }
}

} // namespace

void Aftermath::add(Uses uses_of_one_command) {
    if (!uses_of_one_command.empty()) {
        steps_.emplace_back(std::move(uses_of_one_command));
    }
}

void Aftermath::judge(trace::Recorder* recorder) {
    const std::vector<trace::Run> runs =
        recorder != nullptr ? recorder->runs() : std::vector<trace::Run>{};
    const bool is_full = recorder != nullptr && recorder->is_full();
    auto run = runs.begin();
    for (auto& step : steps_) {
        if (const auto* const action = std::get_if<std::function<void()>>(&step)) {
            (*action)();
            continue;
        }
        auto* const traced = std::get_if<Traced>(&step);
        if (traced == nullptr) {
            follow_untraced(std::get<Uses>(step));
            continue;
        }
        // A dispatch of no workgroups leaves no launch.
        if (run != runs.end() && run->launch.serial == traced->serial) {
            traced->dispatch.records = run->records;
            traced->dispatch.groups_x = run->launch.groups_x;
            traced->dispatch.groups_y = run->launch.groups_y;
            ++run;
            judge_grid(*traced);
            trace::examine(traced->dispatch);
        }
        if (is_full) {
            follow_untraced(traced->uses);
        }
    }
    if (is_full) {
        report_not_checked(
            fmt::format("One submission made more than {} accesses and barriers, or {} dispatches, "
                        "and the rest of its shaders' work was not traced. Try a smaller input.",
                        trace::most_records, trace::most_launches - 1));
    }
    if (recorder != nullptr) {
        recorder->clear();
    }
}

} // namespace inspector::host
