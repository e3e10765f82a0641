#include "tools/runner/watch/session.hpp"

#include "tools/runner/extras.hpp"
#include "tools/toolchain/toolchain.hpp"

#include <algorithm>

namespace runner {
namespace {

// Read afresh each time, since the check and other commands write to it.
Progress stored_progress() {
    return Progress{toolchain::source_dir};
}

} // namespace

Session::Session(const Course& course, Screen& screen, Checker& checker, StepAside step_aside)
    : course_{course}, screen_{screen}, checker_{checker}, step_aside_{std::move(step_aside)},
      exercises_{select_exercises(course, {})}, saves_{course} {}

void Session::open(const Program& program) {
    checker_.stop();
    if (!has_packages(*program.selection.chapter)) {
        step_aside_(
            [&] { provide_packages(*program.selection.chapter); }); // It may ask a question.
    }
    view_ = {.program = program};
    screen_.scroll_to_top();
    saves_.has_touched(program);
    check();
}

void Session::check() {
    checker_.start(view_.program);
    view_.activity = "Checking…";
    view_.notice.clear();
    view_.scrolls_to_hint = false;
}

void Session::on_news(const News& news) {
    view_.activity = news.status ? "" : news.text;
    if (news.status) {
        view_.verdict = news;
        view_.notice.clear();
        view_.shows_hints &= news.status != toolchain::passed;
        if (!view_.in_list) {
            screen_.scroll_to_top();
        }
    }
    draw();
}

void Session::look_for_a_save() {
    Program& program = view_.program; // It may have gained a file.
    program.sources = program.selection.exercise != nullptr
                          ? program_for(program.selection, program.version).sources
                          : chapter_sources(*program.selection.chapter, program.version);
    if (!saves_.is_under_way(program) && saves_.has_touched(program)) {
        check();
        draw();
    }
}

void Session::look_at_other_exercises() {
    look_for_a_save();
    if (const auto touched = saves_.touched_exercise();
        touched && touched->name() != view_.program.name()) {
        open(program_for(*touched, Version::student));
        draw();
    }
}

void Session::on_key(char key) {
    view_.notice.clear();
    view_.scrolls_to_hint = false;
    if (view_.in_list) {
        on_key_in_list(key, *view_.in_list);
    } else if (key == 'j' || key == 'k') {
        screen_.scroll(key == 'j' ? 1 : -1);
    } else if (key == 'l') {
        view_.in_list = place_in_list();
        screen_.scroll_to_top();
    } else if (key == 'c') {
        check();
    } else if (view_.program.selection.exercise != nullptr) {
        on_key_in_exercise(key, *view_.program.selection.exercise);
    }
    draw();
}

void Session::on_key_in_list(char key, std::size_t& cursor) {
    if (key == 'j' && cursor + 1 < exercises_.size()) {
        ++cursor;
    } else if (key == 'k' && cursor > 0) {
        --cursor;
    } else if (key == 'k') {
        screen_.scroll_to_top();
    } else if (key == '\n') {
        open(program_for(exercises_[cursor], Version::student));
    } else if (key == 'l' || key == '\x1b') {
        view_.in_list.reset();
        screen_.scroll_to_top();
    }
}

void Session::on_key_in_exercise(char key, const Exercise& exercise) {
    const bool is_unsolved = stored_progress().state_of(exercise) == State::unsolved;
    if (key == 'h') {
        show_hint(exercise);
    } else if (key == 'n' && is_unsolved) {
        view_.notice = "This one has not passed yet. To leave it for later, press s.";
    } else if (key == 'n' || key == 's') {
        checker_.stop(); // Its failure would undo the skip.
        view_.activity.clear();
        if (Progress progress = stored_progress(); progress.state_of(exercise) == State::unsolved) {
            progress.record(exercise, State::skipped, progress.fingerprint(exercise));
        }
        go_on();
    }
}

void Session::show_hint(const Exercise& exercise) {
    Progress progress = stored_progress();
    if (progress.hints_shown(exercise) < hints_of(exercise).size()) {
        progress.record_hint(exercise, progress.hints_shown(exercise) + 1);
    } else {
        view_.notice = exercise.has_solution
                           ? "No more hints. For the answer: ./workbook solution " + exercise.name
                           : "No more hints.";
    }
    view_.shows_hints = view_.scrolls_to_hint = true;
}

// Onwards first, and then round to what was left behind.
void Session::go_on() {
    const Progress progress = stored_progress();
    for (std::size_t step = 1; step <= exercises_.size(); ++step) {
        const Selection& next = exercises_[(place_in_list() + step) % exercises_.size()];
        if (progress.state_of(*next.exercise) == State::unsolved) {
            open(program_for(next, Version::student));
            return;
        }
    }
    view_.notice = "No exercise is left unsolved. Press l to go back to one.";
}

std::size_t Session::place_in_list() const {
    const Selection& current = view_.program.selection;
    const auto place = std::ranges::find_if(exercises_, [&](const Selection& each) {
        return each.chapter == current.chapter &&
               (current.exercise == nullptr || each.exercise == current.exercise);
    });
    return static_cast<std::size_t>(place - exercises_.begin());
}

void Session::draw() {
    screen_.draw(page_of(view_, course_, stored_progress()));
}

} // namespace runner
