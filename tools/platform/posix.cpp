#include "tools/platform/named_pipe.hpp"
#include "tools/platform/platform.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <utility>

namespace platform {

std::string pipe_name(const std::filesystem::path& place) {
    return place;
}

int NamedPipe::open(uv_loop_t& loop, const std::filesystem::path& place,
                    std::function<void(uv_pipe_t&)> read) {
    std::filesystem::remove(place);
    const int reader = mkfifo(place.c_str(), S_IRUSR | S_IWUSR) == 0
                           ? ::open(place.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)
                           : -1;
    // It keeps the pipe from ending between two writers.
    own_writer_ = reader < 0 ? -1 : ::open(place.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    if (own_writer_ < 0) {
        return uv_translate_sys_error(errno);
    }
    read_ = std::move(read);
    uv_pipe_t& pipe = pipes_.emplace_back();
    uv_pipe_init(&loop, &pipe, 0);
    const int status = uv_pipe_open(&pipe, reader);
    read_(pipe);
    return status;
}

void NamedPipe::expect_no_more_writers() {
    if (own_writer_ >= 0) {
        close(std::exchange(own_writer_, -1));
    }
}

std::vector<int> terminal_signals() {
    return {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGWINCH};
}

bool ignores_hangups() {
    struct sigaction action {};
    sigaction(SIGHUP, nullptr, &action);
    return action.sa_handler == SIG_IGN;
}

bool is_broken_pipe(int signal) {
    return signal == SIGPIPE;
}

std::string signal_name(int signal) {
    return strsignal(signal);
}

void suspend() {
    std::raise(SIGTSTP);
}

void replace_program(char* const* words) {
    execv(words[0], words);
}

std::size_t most_memory_of_a_child() {
    rusage children{};
    getrusage(RUSAGE_CHILDREN, &children);
    return static_cast<std::size_t>(children.ru_maxrss) * 1024;
}

bool lock(int file, bool waits) {
    return flock(file, waits ? LOCK_EX : LOCK_EX | LOCK_NB) == 0;
}

void unlock(int file) {
    flock(file, LOCK_UN);
}

int open_lock_file(const std::filesystem::path& path) {
    return open(path.c_str(), O_RDWR | O_CREAT, 0666);
}

TerminalSize terminal_size() {
    winsize size{};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    return {size.ws_col, size.ws_row};
}

void prepare_terminal() {}

} // namespace platform
