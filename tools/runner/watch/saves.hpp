// Noticing saves. It looks at the files again and again instead of waiting for events, because a
// Windows folder under WSL sends none, and an editor that saves by renaming ends them.
#pragma once

#include "tools/runner/program.hpp"

#include <map>

namespace runner {

class Saves {
public:
    explicit Saves(const Course& course);

    // Whether the program's files were written since the last call.
    bool has_touched(const Program& program);

    // Whether one of them has only just gone, or been emptied, as it does in the middle of a save.
    bool is_under_way(const Program& program);

    // The exercise that was written since the last call, if only one was.
    std::optional<Selection> touched_exercise();

private:
    std::vector<std::pair<Program, std::string>> exercises_;
    std::string current_;
    int looks_at_nothing_ = 0;
};

} // namespace runner
