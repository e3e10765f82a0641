#include "tools/inspector/log.hpp"

#include "tools/inspector/switches.hpp"

#include <cstdlib>
#include <fstream>
#include <map>
#include <mutex>

namespace inspector {
namespace {

struct State {
    std::mutex mutex;
    std::ofstream file;
    std::map<std::pair<std::type_index, uint64_t>, uint64_t> numbers;
    uint64_t last_number = 0;
};

// Never destroyed: a program may tear Vulkan down from the destructor of a global of its own.
State& state() {
    static auto* const state = new State;
    return *state;
}

} // namespace

void log(const char* call, Json fields) {
    const char* const path = std::getenv(log_variable);
    if (path == nullptr) {
        return;
    }
    fields["call"] = call;
    const std::string line = fields.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
    const std::scoped_lock lock{state().mutex};
    if (!state().file.is_open()) {
        state().file.open(path, std::ios::app | std::ios::binary);
    }
    // Flushed line by line, so that the log survives a crash.
    state().file << line << std::flush;
}

uint64_t number_of(std::type_index type, uint64_t handle, bool is_new) {
    if (handle == 0) {
        return 0;
    }
    const std::scoped_lock lock{state().mutex};
    uint64_t& number = state().numbers[{type, handle}];
    if (is_new || number == 0) {
        number = ++state().last_number;
    }
    return number;
}

} // namespace inspector
