#include "tools/runner/watch/view.hpp"

#include "tools/toolchain/toolchain.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace runner {
namespace {

Line progress_line(const Course& course, const Progress& progress) {
    constexpr std::size_t width = 30;
    const auto exercises = all_exercises(course);
    const auto passed = static_cast<std::size_t>(std::ranges::count(
        exercises, State::passed, [&](const Exercise& each) { return progress.state_of(each); }));
    // Neither empty after the first pass, nor full before the last.
    const std::size_t full =
        std::max<std::size_t>(passed * width / exercises.size(), passed > 0 ? 1 : 0);
    return {fmt::format("{:█<{}}{:░<{}} {}", "", full, "", width - full, progress.summary(course))};
}

std::vector<Line> head_of(const Program& program) {
    const Chapter& chapter = *program.selection.chapter;
    if (const Exercise* const exercise = program.selection.exercise) {
        return {{fmt::format("{} ({}): {}", exercise->name, exercise->kind, exercise->task),
                 Colour::bold},
                {"Edit: " + shown(exercise->file)},
                {fmt::format("Read: chapter {}, \"{}\"", chapter.id, exercise->section)}};
    }
    const bool is_mine = program.version == Version::mine;
    return {{fmt::format("{}: {}", program.name(), is_mine ? "your own version" : "the chapter"),
             Colour::bold},
            {"Edit: " +
             shown(is_mine ? mine_folder(chapter) : in_checkout("chapters") / program.name())},
            {fmt::format("Read: chapter {}, \"Your own version\"", chapter.id)}};
}

void add_verdict(const View& view, Page& page) {
    for (const std::string& line : lines_of(view.verdict ? view.verdict->text : "")) {
        const Colour colour =
            page.body.empty() ? colour_of(view.verdict->status.value_or(0)) : Colour::plain;
        page.body.push_back({line, view.activity.empty() ? colour : Colour::dim});
    }
}

void add_hints(const View& view, const Progress& progress, Page& page) {
    const Exercise& exercise = *view.program.selection.exercise;
    const auto hints = hints_of(exercise);
    for (std::size_t i = 0; i < std::min(progress.hints_shown(exercise), hints.size()); ++i) {
        page.body.push_back({""});
        page.body.push_back({fmt::format("Hint {} of {}", i + 1, hints.size()), Colour::bold});
        for (const std::string& line : lines_of(hints[i])) {
            page.body.push_back({line});
        }
        page.focus = view.scrolls_to_hint ? std::optional{page.body.size() - 1} : std::nullopt;
    }
}

Line status_line(const View& view, const Course& course, const Progress& progress) {
    if (!view.notice.empty() || !view.activity.empty()) {
        return {view.notice.empty() ? view.activity : view.notice, Colour::yellow};
    }
    if (view.program.selection.exercise == nullptr || !view.verdict ||
        view.verdict->status != toolchain::passed) {
        return {"Save the file, and it is checked again."};
    }
    if (progress.next_unsolved(course)) {
        return {"Press n for the next exercise, or go on changing this one.", Colour::green};
    }
    return {"No exercise is left unsolved. For more: ./workbook new 08", Colour::green};
}

Page list_page(std::size_t cursor, const Course& course, const Progress& progress) {
    Page page{.head{{"The exercises", Colour::bold}},
              .foot{progress_line(course, progress), {"↑ ↓ move   Enter open   l back   q quit"}}};
    for (std::size_t i = 0; const Chapter& chapter : course) {
        page.body.push_back({chapter.id + " " + chapter.title, Colour::dim});
        for (const Exercise& exercise : chapter.exercises) {
            const bool is_chosen = i++ == cursor;
            const State state = progress.state_of(exercise);
            if (is_chosen) {
                page.focus = page.body.size();
                page.foot.insert(page.foot.begin(), {exercise.task});
            }
            page.body.push_back({fmt::format("{} {} {:24} {}", is_chosen ? '>' : ' ',
                                             mark_of(state), exercise.name, exercise.kind),
                                 is_chosen                  ? Colour::bold
                                 : state == State::unsolved ? Colour::plain
                                                            : colour_of(state)});
        }
    }
    return page;
}

} // namespace

Page page_of(const View& view, const Course& course, const Progress& progress) {
    if (view.in_list) {
        return list_page(*view.in_list, course, progress);
    }
    Page page{.head = head_of(view.program),
              .is_passing = !view.activity.empty() && view.notice.empty() && !view.scrolls_to_hint};
    add_verdict(view, page);
    page.foot.push_back(status_line(view, course, progress));
    if (view.program.selection.exercise == nullptr) {
        page.foot.push_back({"c check again   l list   q quit"});
        return page;
    }
    if (view.shows_hints) {
        add_hints(view, progress, page);
    }
    page.foot.push_back(progress_line(course, progress));
    page.foot.push_back({"h hint   l list   s skip   n next   c check again   q quit"});
    return page;
}

} // namespace runner
