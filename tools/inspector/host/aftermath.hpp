// What can be judged only once a batch has run: its shaders' traces, and with them which memory
// had been written when each command read it.
#pragma once

#include "tools/inspector/host/device.hpp"
#include "tools/inspector/trace/dispatch.hpp"

#include <variant>

namespace inspector::host {

class Aftermath {
public:
    // On the workgroups along x and y. Validation sees to those of a direct dispatch.
    using Limits = std::array<uint32_t, 2>;
    static constexpr Limits no_limits{UINT32_MAX, UINT32_MAX};

    struct Traced {
        std::shared_ptr<const Pipeline> pipeline; // It keeps the dispatch's plan alive.
        trace::Dispatch dispatch;
        uint32_t serial = 0;
        Limits most = no_limits;
        std::vector<std::shared_ptr<const Use>>
            uses; // They stand in for a trace that is cut short.
    };

    // These come in the order of the commands.
    void add(std::vector<std::shared_ptr<const Use>> uses_of_one_command);
    void add(Traced traced) { steps_.emplace_back(std::move(traced)); }
    void add(std::function<void()> step) { steps_.emplace_back(std::move(step)); }

    void judge(trace::Recorder* recorder);

private:
    std::vector<
        std::variant<std::vector<std::shared_ptr<const Use>>, Traced, std::function<void()>>>
        steps_;
};

} // namespace inspector::host
