// What the runner and the checks need of the operating system, and libuv does not offer.
// posix.cpp and windows.cpp each give all of it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace platform {

#ifdef _WIN32
constexpr char list_separator = ';'; // Between the folders of a search path.
constexpr bool has_process_groups = false;
#else
constexpr char list_separator = ':';
constexpr bool has_process_groups = true;
#endif

// What a writer opens, to reach a NamedPipe that was made for this place.
std::string pipe_name(const std::filesystem::path& place);

// Those that end `watch`, or resize it.
std::vector<int> terminal_signals();

// nohup ignores that signal, and watching it would undo that.
bool ignores_hangups();

bool is_broken_pipe(int signal);
std::string signal_name(int signal);

// As Ctrl-Z does.
void suspend();

// Replaces this program by another. It returns if it cannot.
void replace_program(char* const* words);

// In bytes, of any that has ended. Zero if it is not known.
std::size_t most_memory_of_a_child();

// The lock of an open file. With `waits` false, it may fail.
bool lock(int file, bool waits);
void unlock(int file);

// It is left open in this program's children.
int open_lock_file(const std::filesystem::path& path);

struct TerminalSize {
    std::size_t columns = 0; // Zero if it is not known.
    std::size_t rows = 0;
};
TerminalSize terminal_size();

// Makes the terminal understand colours and UTF-8.
void prepare_terminal();

} // namespace platform
