#include "tools/platform/named_pipe.hpp"
#include "tools/platform/platform.hpp"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include <algorithm>
#include <csignal>

namespace platform {
namespace {

HANDLE handle_of(int file) {
    return uv_get_osfhandle(file);
}

uv_stream_t* stream_of(uv_pipe_t& pipe) {
    return reinterpret_cast<uv_stream_t*>(&pipe);
}

} // namespace

std::string pipe_name(const std::filesystem::path& place) {
    return R"(\\.\pipe\workbook-)" + std::to_string(hash_value(place));
}

// The first pipe listens, and each writer gets another.
int NamedPipe::open(uv_loop_t& loop, const std::filesystem::path& place,
                    std::function<void(uv_pipe_t&)> read) {
    read_ = std::move(read);
    uv_pipe_t& listener = pipes_.emplace_back();
    uv_pipe_init(&loop, &listener, 0);
    listener.data = this;
    constexpr int most_waiting = 16;
    uv_pipe_pending_instances(&listener, most_waiting);
    const auto on_writer = [](uv_stream_t* listening, int) {
        NamedPipe& self = *static_cast<NamedPipe*>(listening->data);
        uv_pipe_t& pipe = self.pipes_.emplace_back();
        uv_pipe_init(listening->loop, &pipe, 0);
        if (uv_accept(listening, stream_of(pipe)) == 0) {
            self.read_(pipe);
        }
    };
    const int status = uv_pipe_bind(&listener, pipe_name(place).c_str());
    return status < 0 ? status : uv_listen(stream_of(listener), most_waiting, on_writer);
}

// Closing it would drop a writer that has come and gone, and is not yet accepted.
void NamedPipe::expect_no_more_writers() {
    if (!pipes_.empty()) {
        uv_unref(reinterpret_cast<uv_handle_t*>(&pipes_.front()));
    }
}

std::vector<int> terminal_signals() {
    return {SIGINT, SIGHUP, SIGWINCH};
}

bool ignores_hangups() {
    return false;
}

bool is_broken_pipe(int /*signal*/) {
    return false;
}

std::string signal_name(int signal) {
    return "signal " + std::to_string(signal);
}

void suspend() {}

void replace_program(char* const* /*words*/) {}

std::size_t most_memory_of_a_child() {
    return 0;
}

bool lock(int file, bool waits) {
    OVERLAPPED start{};
    const DWORD patience = waits ? 0 : LOCKFILE_FAIL_IMMEDIATELY;
    return LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK | patience, 0, 1, 0, &start) != 0;
}

void unlock(int file) {
    OVERLAPPED start{};
    UnlockFileEx(handle_of(file), 0, 1, 0, &start);
}

int open_lock_file(const std::filesystem::path& path) {
    return _wopen(path.c_str(), _O_RDWR | _O_CREAT, _S_IREAD | _S_IWRITE);
}

TerminalSize terminal_size() {
    CONSOLE_SCREEN_BUFFER_INFO info{};
    if (GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &info) == 0) {
        return {};
    }
    return {static_cast<std::size_t>(info.srWindow.Right - info.srWindow.Left + 1),
            static_cast<std::size_t>(info.srWindow.Bottom - info.srWindow.Top + 1)};
}

void prepare_terminal() {
    SetConsoleOutputCP(CP_UTF8);
    for (const DWORD stream : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
        if (DWORD mode = 0; GetConsoleMode(GetStdHandle(stream), &mode) != 0) {
            SetConsoleMode(GetStdHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        }
    }
}

} // namespace platform
