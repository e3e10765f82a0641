// The event loop of `watch`: keys, timers and signals, and a tidy end whatever ends it.

#include "tools/platform/platform.hpp"
#include "tools/runner/commands.hpp"
#include "tools/runner/watch/session.hpp"
#include "tools/toolchain/toolchain.hpp"

#include <fmt/format.h>

#include <csignal>

namespace runner {
namespace {

// A terminal in raw mode sends these as keys.
constexpr char control_c = '\x03';
constexpr char control_d = '\x04';
constexpr char control_z = '\x1a';

struct Loop : uv_loop_t {
    Loop() : uv_loop_t{} { uv_loop_init(this); }
};

class Watch {
public:
    Watch(const Course& course, std::optional<unsigned> seed)
        : screen_{loop_, [this](char key) { guard([&] { on_key(key); }); }},
          checker_{loop_, seed,
                   [this](const News& news) { guard([&] { session_.on_news(news); }); }},
          session_{course, screen_, checker_, [this](const auto& action) { step_aside(action); }} {
        loop_.data = this;
    }

    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;

    ~Watch() {
        checker_.stop();
        screen_.give_back();
        uv_walk(
            &loop_, [](uv_handle_t* handle, void*) { uv_close(handle, nullptr); }, nullptr);
        uv_run(&loop_, UV_RUN_DEFAULT);
        uv_loop_close(&loop_);
    }

    void run(const Program& first) {
        for (uv_signal_t& watcher : signals_) {
            uv_signal_init(&loop_, &watcher);
        }
        repeat<&Session::look_for_a_save>(timers_[0], 10);
        repeat<&Session::look_at_other_exercises>(timers_[1], 500);
        take_over();
        session_.open(first);
        session_.draw();
        uv_run(&loop_, UV_RUN_DEFAULT);
        if (error_) {
            std::rethrow_exception(error_);
        }
    }

private:
    void take_over() {
        for (std::size_t i = 0; const int signal : platform::terminal_signals()) {
            uv_signal_start(&signals_.at(i++), on_signal, signal);
        }
        screen_.take();
    }

    void step_aside(const std::function<void()>& action) {
        screen_.give_back();
        for (uv_signal_t& watcher : signals_) {
            uv_signal_stop(&watcher);
        }
        action();
        take_over();
    }

    // An exception must not pass through libuv, which is C.
    void guard(const std::function<void()>& action) {
        try {
            action();
        } catch (...) {
            error_ = std::current_exception();
            uv_stop(&loop_);
        }
    }

    template <void (Session::*action)()>
    void repeat(uv_timer_t& timer, uint64_t milliseconds) {
        const auto on_timer = [](uv_timer_t* due) {
            Watch& watch = *static_cast<Watch*>(due->loop->data);
            watch.guard([&] { (watch.session_.*action)(); });
        };
        uv_timer_init(&loop_, &timer);
        uv_timer_start(&timer, on_timer, milliseconds, milliseconds);
    }

    static void on_signal(uv_signal_t* watcher, int signal) {
        Watch& watch = *static_cast<Watch*>(watcher->loop->data);
        if (signal == SIGWINCH) {
            watch.guard([&] { watch.session_.draw(); });
        } else {
            uv_stop(watcher->loop);
        }
    }

    void on_key(char key) {
        if (key == 'q' || key == control_c || key == control_d) {
            uv_stop(&loop_);
        } else if (key == control_z) {
            checker_.stop(); // A stopped `watch` could not end it.
            step_aside(platform::suspend);
            session_.check();
            session_.draw();
        } else {
            session_.on_key(key);
        }
    }

    Loop loop_;
    std::array<uv_timer_t, 2> timers_{};
    std::array<uv_signal_t, 5> signals_{};
    Screen screen_;
    Checker checker_;
    Session session_;
    std::exception_ptr error_;
};

// In a chapter, or in the whole course, the first that is unsolved. If none is, the last.
Selection where_to_start(const Course& course, const std::string& name) {
    const Progress progress{toolchain::source_dir};
    const auto candidates =
        select_exercises(course, name.empty() ? std::vector<std::string>{} : std::vector{name});
    for (const Selection& each : candidates) {
        if (progress.state_of(*each.exercise) == State::unsolved) {
            return each;
        }
    }
    return candidates.back();
}

} // namespace

int watch_command(const Course& course, const CheckRequest& request) {
    const Selection first = request.version == Version::student
                                ? where_to_start(course, request.name)
                                : select(course, request.name);
    Watch{course, request.seed}.run(program_for(first, request.version));
    const std::string summary = Progress{toolchain::source_dir}.summary(course) + ".\n";
    std::fputs(summary.c_str(), stdout);
    return toolchain::passed;
}

} // namespace runner
