// What must be known of a whole shader before its first instruction is rewritten.
#pragma once

#include "tools/inspector/rewrite/needs.hpp"

namespace inspector::trace {

struct Survey {
    std::array<uint32_t, 3> group_size{1, 1, 1};
    SpvScope whole_device = SpvScopeDevice; // The widest scope that its memory model allows freely.
    bool has_barriers_or_shared = false;
    bool has_pointers = false;
    bool has_fences = false;
    bool has_flags = false;
    bool logs_shared_fences = false; // Beside nothing but barrier(), they change nothing.
    bool do_fences_share = false;

    // glslang compiles `c ? s : 0` to a load and a choice. Such a load counts only if it is chosen.
    struct Choice {
        Id select = 0;
        Id condition = 0;
        bool wants_true = false;
    };
    std::unordered_map<Id, Choice> choices; // By load.
};

Survey survey(const Code& code, const shader::Module& module, const Needs& needs);

} // namespace inspector::trace
