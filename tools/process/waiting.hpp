// A program that is started before it is needed. It gets ready, and then waits for its cue, which
// is a line of input. If the input ends instead, it is not needed after all.
#pragma once

#include "tools/process/process.hpp"

#include <cstdio>
#include <future>

namespace process {

class Waiting {
public:
    // The command's time limit counts from the cue.
    explicit Waiting(Command command) {
        command.cancellation = cancellation_.get_token();
        command.cue = cue_.get_token();
        outcome_ = std::async(std::launch::async, capture, std::move(command));
    }
    Waiting(const Waiting&) = delete;
    Waiting& operator=(const Waiting&) = delete;
    ~Waiting() { cancellation_.request_stop(); }

    // Gives the cue, and waits for the end. Call it once.
    Outcome go(const std::stop_token& cancellation) {
        const std::stop_callback pass_on{cancellation, [this] { cancellation_.request_stop(); }};
        cue_.request_stop();
        return outcome_.get();
    }

private:
    std::stop_source cue_;
    std::stop_source cancellation_;
    std::future<Outcome> outcome_; // Last, so that the program has ended before the rest goes.
};

// The waiting program's side. False if it is not needed.
inline bool await_cue() {
    return std::getchar() != EOF;
}

} // namespace process
