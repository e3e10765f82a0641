#include "tools/process/process.hpp"

#include "tools/platform/named_pipe.hpp"
#include "tools/platform/platform.hpp"
#include "tools/process/at_once.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <optional>
#include <span>
#include <stdexcept>
#include <thread>
#include <utility>

namespace process {
namespace {

int require(int status, const std::string& doing) {
    if (status < 0) {
        throw std::runtime_error{"cannot " + doing + ": " + uv_strerror(status)};
    }
    return status;
}

std::vector<char*> c_strings(std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (std::string& text : strings) {
        pointers.push_back(text.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

// One child and the event loop that watches it.
class Child {
public:
    explicit Child(const Command& command) : command_{command} {
        require(uv_loop_init(&loop_), "start an event loop");
        loop_.data = this;
        uv_timer_init(&loop_, &timer_);
    }

    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    ~Child() {
        cancellation_.reset();
        cue_.reset();
        close_input();
        side_channel_.expect_no_more_writers();
        uv_walk(
            &loop_, [](uv_handle_t* handle, void*) { close(handle); }, nullptr);
        uv_run(&loop_, UV_RUN_DEFAULT);
        uv_loop_close(&loop_);
        std::error_code absent;
        std::filesystem::remove(command_.side_channel, absent);
        // The signal ends this program once no thread watches it, which is when no child is left.
        while (interruption_ != 0 && !command_.outlives_interruption) {
            std::raise(interruption_);
            std::this_thread::sleep_for(std::chrono::milliseconds{5});
        }
    }

    Outcome capture() {
        std::array<uv_stdio_container_t, 3> stdio{};
        for (std::size_t i = 0; i < 2; ++i) {
            // Real pipes: libuv's own are sockets, which /dev/stdout cannot open.
            std::array<uv_file, 2> ends{};
            require(uv_pipe(ends.data(), UV_NONBLOCK_PIPE, 0), "make a pipe");
            uv_pipe_init(&loop_, &pipes_.at(i), 0);
            require(uv_pipe_open(&pipes_.at(i), ends[0]), "read a pipe");
            listen(pipes_.at(i), i == 0 ? outcome_.out : outcome_.err);
            stdio.at(i + 1) = {.flags = UV_INHERIT_FD, .data{.fd = ends[1]}};
        }
        if (!command_.side_channel.empty()) {
            open_side_channel();
        }
        if (command_.cue) {
            // Our copy of its end stays open, so that writing to a child that has gone is harmless.
            require(uv_pipe(input_.data(), 0, 0), "make a pipe");
            stdio[0] = {.flags = UV_INHERIT_FD, .data{.fd = input_[0]}};
        }
        watch_interruptions();
        // A group of its own lets one signal reach all that it starts.
        const bool started = spawn(stdio, platform::has_process_groups ? UV_PROCESS_DETACHED : 0);
        at_once(uv_fs_close, stdio[1].data.fd);
        at_once(uv_fs_close, stdio[2].data.fd);
        if (started) {
            has_own_group_ = platform::has_process_groups;
            if (command_.cue) {
                watch_cue();
            } else {
                start_the_clock();
            }
            watch_cancellation();
            uv_run(&loop_, UV_RUN_DEFAULT);
        }
        if (is_ending_) {
            outcome_.ending = Ending::interrupted;
        }
        return std::move(outcome_);
    }

    Outcome run_attached() {
        std::array<uv_stdio_container_t, 3> stdio{};
        for (int fd = 0; auto& stream : stdio) {
            stream = {.flags = UV_INHERIT_FD, .data{.fd = fd++}};
        }
        if (command_.is_chatter) {
            stdio[1] = stdio[2];
        }
        if (!command_.side_channel.empty()) {
            open_side_channel();
        }
        watch_interruptions();
        if (spawn(stdio, 0)) {
            uv_run(&loop_, UV_RUN_DEFAULT);
        }
        // A debugger survives Ctrl-C, and then ends in its own way.
        if (interruption_ != 0 && outcome_.ending != Ending::exited) {
            outcome_.ending = Ending::interrupted;
        }
        return std::move(outcome_);
    }

private:
    template <typename Handle>
    static Child& owner(Handle* handle) {
        return *static_cast<Child*>(handle->loop->data);
    }

    template <typename Handle>
    static void close(Handle* handle) {
        if (uv_is_closing(reinterpret_cast<uv_handle_t*>(handle)) == 0) {
            uv_close(reinterpret_cast<uv_handle_t*>(handle), nullptr);
        }
    }

    bool spawn(std::span<uv_stdio_container_t> stdio, unsigned flags) {
        auto words = command_.words;
        std::vector<std::string> variables;
        for (const auto& [name, value] : command_.environment) {
            variables.push_back(name + '=' += value);
        }
        auto arguments = c_strings(words);
        auto environment = c_strings(variables);
        const std::string folder = command_.working_directory.string();
        const uv_process_options_t options{
            .exit_cb = on_exit,
            .file = arguments[0],
            .args = arguments.data(),
            .env = environment.data(),
            .cwd = folder.empty() ? nullptr : folder.c_str(),
            .flags = flags,
            .stdio_count = static_cast<int>(stdio.size()),
            .stdio = stdio.data(),
        };
        const int status = uv_spawn(&loop_, &process_, &options);
        if (status < 0) {
            outcome_ = {.ending = Ending::not_started, .err = uv_strerror(status)};
        }
        return status == 0;
    }

    void open_side_channel() {
        require(side_channel_.open(loop_, command_.side_channel,
                                   [this](uv_pipe_t& pipe) { listen(pipe, outcome_.side); }),
                "make the pipe " + command_.side_channel.string());
    }

    void listen(uv_pipe_t& pipe, std::string& text) {
        pipe.data = &text;
        const auto lend_buffer = [](uv_handle_t* handle, std::size_t, uv_buf_t* buffer) {
            auto& block = owner(handle).block_;
            *buffer = uv_buf_init(block.data(), static_cast<unsigned>(block.size()));
        };
        uv_read_start(reinterpret_cast<uv_stream_t*>(&pipe), lend_buffer, on_read);
    }

    static void on_read(uv_stream_t* stream, ssize_t size, const uv_buf_t* buffer) {
        Child& child = owner(stream);
        if (size < 0) {
            close(stream);
            return;
        }
        std::string& text = *static_cast<std::string*>(stream->data);
        const std::size_t old_size = text.size();
        text.append(buffer->base, static_cast<std::size_t>(size));
        if (child.command_.on_line) {
            child.pass_on_lines(text, old_size);
        }
        child.captured_ += static_cast<std::size_t>(size);
        if (child.captured_ > child.command_.output_limit) {
            child.stop(Ending::flooded);
        }
    }

    void pass_on_lines(std::string_view text, std::size_t from) const {
        for (auto end = text.find('\n', from); end != std::string_view::npos;
             end = text.find('\n', end + 1)) {
            const auto before = text.substr(0, end);
            command_.on_line(before.substr(before.rfind('\n') + 1));
        }
    }

    void watch_interruptions() {
        const auto on_signal = [](uv_signal_t* watcher, int signal) {
            Child& child = owner(watcher);
            child.interruption_ = signal;
            if (signal == SIGINT && child.command_.outlives_interruption) {
                child.send(signal);
            } else {
                child.ask_to_end(signal);
            }
        };
        for (std::size_t i = 0; const int signal : {SIGINT, SIGTERM, SIGHUP}) {
            if (signal != SIGHUP || !platform::ignores_hangups()) {
                uv_signal_t& watcher = signals_.at(i++);
                uv_signal_init(&loop_, &watcher);
                uv_signal_start(&watcher, on_signal, signal);
                uv_unref(reinterpret_cast<uv_handle_t*>(&watcher));
            }
        }
    }

    void watch_cancellation() {
        uv_async_init(&loop_, &cancelled_,
                      [](uv_async_t* handle) { owner(handle).ask_to_end(SIGTERM); });
        uv_unref(reinterpret_cast<uv_handle_t*>(&cancelled_));
        cancellation_.emplace(command_.cancellation, [this] { uv_async_send(&cancelled_); });
    }

    void watch_cue() {
        uv_async_init(&loop_, &cued_, [](uv_async_t* handle) { owner(handle).give_cue(); });
        uv_unref(reinterpret_cast<uv_handle_t*>(&cued_));
        cue_.emplace(command_.cue.value_or(std::stop_token{}), [this] { uv_async_send(&cued_); });
    }

    void give_cue() {
        if (!is_ending_) {
            char newline = '\n';
            const uv_buf_t line = uv_buf_init(&newline, 1);
            uv_fs_t request{};
            uv_fs_write(nullptr, &request, input_[1], &line, 1, -1, nullptr);
            close_input();
            start_the_clock();
        }
    }

    void close_input() {
        if (input_[0] >= 0) {
            for (const uv_file end : std::exchange(input_, {-1, -1})) {
                at_once(uv_fs_close, end);
            }
        }
    }

    void start_the_clock() {
        if (command_.time_limit.count() > 0) {
            stop_after(static_cast<uint64_t>(command_.time_limit.count()));
        }
    }

    void ask_to_end(int signal) {
        if (std::exchange(is_ending_, true)) {
            return;
        }
        stop_after(static_cast<uint64_t>(command_.grace.count()));
        if (input_[0] >= 0) {
            close_input(); // It is waiting for its cue, and can now tidy up and go.
        } else {
            send(signal);
        }
    }

    void stop_after(uint64_t milliseconds) {
        const auto on_timer = [](uv_timer_t* timer) { owner(timer).stop(Ending::timed_out); };
        uv_timer_start(&timer_, on_timer, milliseconds, 0);
        uv_unref(reinterpret_cast<uv_handle_t*>(&timer_));
    }

    void send(int signal) const { uv_kill(has_own_group_ ? -process_.pid : process_.pid, signal); }

    void stop(Ending why) {
        if (!was_stopped_) {
            was_stopped_ = true;
            outcome_.ending = why;
            send(SIGKILL);
        }
        const auto close_if_pipe = [](uv_handle_t* handle, void*) {
            if (handle->type == UV_NAMED_PIPE) {
                close(handle);
            }
        };
        uv_walk(&loop_, close_if_pipe, nullptr);
    }

    static void on_exit(uv_process_t* process, int64_t status, int signal) {
        Child& child = owner(process);
        if (!child.was_stopped_) {
            child.outcome_.ending = signal != 0 ? Ending::signalled : Ending::exited;
            child.outcome_.code = signal != 0 ? signal : static_cast<int>(status);
        }
        if (child.has_own_group_) {
            child.send(SIGKILL); // A straggler would hold the pipes open.
        }
        child.side_channel_.expect_no_more_writers();
        close(process);
    }

    const Command& command_;
    Outcome outcome_;
    uv_loop_t loop_{};
    uv_process_t process_{};
    uv_timer_t timer_{};
    uv_async_t cancelled_{};
    std::optional<std::stop_callback<std::function<void()>>> cancellation_;
    uv_async_t cued_{};
    std::optional<std::stop_callback<std::function<void()>>> cue_;
    std::array<uv_file, 2> input_{-1, -1};
    std::array<uv_pipe_t, 2> pipes_{};
    platform::NamedPipe side_channel_;
    std::array<uv_signal_t, 3> signals_{};
    std::array<char, 1 << 16> block_{};
    std::size_t captured_ = 0;
    int interruption_ = 0;
    bool has_own_group_ = false;
    bool is_ending_ = false;
    bool was_stopped_ = false;
};

} // namespace

Environment current_environment() {
    uv_env_item_t* items = nullptr;
    int count = 0;
    require(uv_os_environ(&items, &count), "read the environment");
    Environment environment;
    for (const auto& item : std::span{items, static_cast<std::size_t>(count)}) {
        environment[item.name] = item.value;
    }
    uv_os_free_environ(items, count);
    return environment;
}

Outcome capture(const Command& command) {
    return Child{command}.capture();
}

Outcome run_attached(const Command& command) {
    return Child{command}.run_attached();
}

int hand_over(std::vector<std::string> words) {
    platform::replace_program(c_strings(words).data());
    const Outcome outcome = run_attached({.words = words, .outlives_interruption = true});
    if (outcome.ending == Ending::not_started) {
        throw std::runtime_error{"cannot start " + words[0] + ": " + outcome.err};
    }
    return outcome.code;
}

std::string shell_text(const std::vector<std::string>& words) {
    constexpr const char* harmless = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
                                     "0123456789_-+=.,:/@%";
    std::string text;
    for (const std::string& word : words) {
        text += text.empty() ? "" : " ";
        if (!word.empty() && word.find_first_not_of(harmless) == std::string::npos) {
            text += word;
            continue;
        }
        text += '\'';
        for (const char letter : word) {
            text += letter == '\'' ? std::string{"'\\''"} : std::string{letter};
        }
        text += '\'';
    }
    return text;
}

} // namespace process
