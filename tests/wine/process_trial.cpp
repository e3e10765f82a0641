// What a check needs of tools/process, tried with no shell, so that it can run on Windows.
// It starts itself as the child.

#include "tools/platform/platform.hpp"
#include "tools/process/waiting.hpp"
#include "tools/toolchain/toolchain.hpp"

#include <fstream>
#include <iostream>
#include <thread>

namespace {

using namespace std::chrono_literals;

int play_the_child(const std::string& part) {
    if (part == "hang") {
        std::this_thread::sleep_for(60s);
    }
    if (part == "wait") {
        return process::await_cue() ? 4 : 5;
    }
    // As the validation layer and the inspector do: one holds it open while another comes and goes.
    std::ofstream first{part};
    first << "one " << std::flush;
    std::ofstream{part} << "two " << std::flush;
    std::cout << "out";
    std::cerr << "err";
    return 3;
}

int try_everything() {
    const auto place = std::filesystem::temp_directory_path() / "process_trial.pipe";
    const std::string self = toolchain::this_program();
    const auto said =
        process::capture({.words{self, platform::pipe_name(place)}, .side_channel = place});
    const auto hung =
        process::capture({.words{self, "hang"}, .time_limit = 500ms, .side_channel = place});
    process::Waiting waiting{{.words{self, "wait"}}};
    const bool is_right =
        waiting.go({}).code == 4 && said.code == 3 && said.out == "out" && said.err == "err" &&
        (said.side == "one two " || said.side == "two one ") &&
        hung.ending == process::Ending::timed_out &&
        process::capture({{"no such program"}}).ending == process::Ending::not_started;
    std::cout << (is_right ? "every trial passed" : "a trial failed. The pipe held: " + said.side)
              << '\n';
    return is_right ? 0 : 1;
}

} // namespace

int main(int argc, char** argv) {
    try {
        return argc > 1 ? play_the_child(argv[1]) : try_everything();
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
