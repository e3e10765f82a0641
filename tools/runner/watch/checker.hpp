// One check in the background, which a save may cut short. It is `check` in a process of its own.
// After a verdict on a shader, the next check starts at once, and waits for the save.
#pragma once

#include "tools/process/waiting.hpp"
#include "tools/runner/program.hpp"

#include <uv.h>

#include <functional>
#include <mutex>
#include <thread>

namespace runner {

struct News {
    std::optional<int> status; // None while the check goes on.
    std::string text;          // What it is doing, or its verdict.
};

class Checker {
public:
    // `on_news` is called from the loop.
    Checker(uv_loop_t& loop, std::optional<unsigned> seed,
            std::function<void(const News&)> on_news);
    Checker(const Checker&) = delete;
    Checker& operator=(const Checker&) = delete;

    void start(const Program& program);

    // When it returns, no process of that check is left, and no news of it will come.
    void stop();

private:
    struct Ahead {
        std::string target;
        std::chrono::system_clock::time_point started;
        std::unique_ptr<process::Waiting> check;
    };

    process::Command command_for(const Program& program);
    void check(const Program& program, const std::stop_token& cancellation);
    void post(News news);

    std::optional<unsigned> seed_;
    std::function<void(const News&)> on_news_;
    uv_async_t bell_{};
    std::mutex mutex_;
    std::optional<News> news_;
    Ahead ahead_; // The thread's, while there is one.
    std::jthread thread_;
};

} // namespace runner
