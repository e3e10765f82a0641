#include "tools/inspector/trace/examine.hpp"

#include "tools/inspector/report.hpp"
#include "tools/inspector/switches.hpp"
#include "tools/inspector/trace/counts.hpp"
#include "tools/inspector/trace/scene.hpp"
#include "tools/inspector/trace/words.hpp"

#include <cstdlib>
#include <fstream>
#include <mutex>

namespace inspector::trace {

void examine(const Dispatch& dispatch) {
    if (!is_sound(dispatch)) {
        report_not_checked("A shader overwrote its own trace.");
        return;
    }
    const std::vector<Problem> problems = find_problems(dispatch);
    for (const Problem& problem : problems) {
        report_problem(dispatch, problem);
    }
    static std::mutex files;
    const std::scoped_lock lock{files};
    if (const char* const path = std::getenv(counts_variable)) {
        std::ofstream{path, std::ios::app} << counts_of(dispatch) << '\n';
    }
    // The picture is of the first dispatch that has a problem, or else of the first.
    enum Drawn { nothing, plain, marked };
    static Drawn drawn = nothing;
    const Drawn this_one = problems.empty() ? plain : marked;
    if (const char* const path = std::getenv(picture_variable);
        path != nullptr && this_one > drawn) {
        std::ofstream{path} << draw(dispatch, problems.empty() ? nullptr : problems.data());
        drawn = this_one;
    }
}

} // namespace inspector::trace
