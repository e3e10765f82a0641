// What `watch` shows.
#pragma once

#include "tools/runner/progress.hpp"
#include "tools/runner/watch/checker.hpp"
#include "tools/runner/watch/screen.hpp"

namespace runner {

struct View {
    Program program;
    std::optional<News> verdict; // The latest, which stays while the next is reached.
    std::string activity;        // Empty when no check is going on.
    std::string notice;          // An answer to the last key.
    bool shows_hints = false;
    bool scrolls_to_hint = false;
    std::optional<std::size_t> in_list; // The exercise under the cursor, while the list is open.
};

Page page_of(const View& view, const Course& course, const Progress& progress);

} // namespace runner
