// What `watch` does about a key, a save or a verdict.
#pragma once

#include "tools/runner/watch/saves.hpp"
#include "tools/runner/watch/view.hpp"

namespace runner {

class Session {
public:
    // Does something with the terminal and the signals as they are outside `watch`.
    using StepAside = std::function<void(const std::function<void()>&)>;

    Session(const Course& course, Screen& screen, Checker& checker, StepAside step_aside);

    void open(const Program& program);
    void check();
    void on_key(char key);
    void on_news(const News& news);
    void look_for_a_save();
    void look_at_other_exercises();
    void draw();

private:
    void on_key_in_list(char key, std::size_t& cursor);
    void on_key_in_exercise(char key, const Exercise& exercise);
    void show_hint(const Exercise& exercise);
    void go_on();
    [[nodiscard]] std::size_t place_in_list() const;

    const Course& course_;
    Screen& screen_;
    Checker& checker_;
    StepAside step_aside_;
    std::vector<Selection> exercises_;
    Saves saves_;
    View view_;
};

} // namespace runner
