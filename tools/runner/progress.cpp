#include "tools/runner/progress.hpp"

#include "tools/runner/program.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <random>

namespace runner {
namespace {

constexpr int format_version = 1;

Lock lock_progress(const fs::path& root) {
    return Lock{root / ".workbook" / "progress.lock"};
}

} // namespace

const char* mark_of(State state) {
    return state == State::passed ? "✓" : state == State::skipped ? "–" : "·";
}

Colour colour_of(State state) {
    if (state == State::unsolved) {
        return Colour::dim;
    }
    return state == State::passed ? Colour::green : Colour::yellow;
}

Progress::Progress(fs::path root)
    : root_{std::move(root)}, file_{root_ / ".workbook" / "progress.json"} {
    if (!load()) {
        const Lock lock = lock_progress(root_);
        load_or_set_aside();
    }
}

State Progress::state_of(const Exercise& exercise) const {
    const auto found = entries_.find(exercise.name);
    if (found == entries_.end() || found->second.fingerprint != fingerprint(exercise)) {
        return State::unsolved;
    }
    return found->second.passed ? State::passed : State::skipped;
}

std::optional<Exercise> Progress::next_unsolved(const Course& course) const {
    for (const Exercise& exercise : all_exercises(course)) {
        if (state_of(exercise) == State::unsolved) {
            return exercise;
        }
    }
    return std::nullopt;
}

Selection Progress::named_or_next(const Course& course, const std::string& name) const {
    if (!name.empty()) {
        return select(course, name);
    }
    if (const auto next = next_unsolved(course)) {
        return select(course, next->name);
    }
    throw UsageError{"no exercise is left unsolved. Name the one that you mean."};
}

std::string Progress::summary(const Course& course) const {
    std::map<State, std::size_t> counts;
    const auto exercises = all_exercises(course);
    for (const Exercise& exercise : exercises) {
        ++counts[state_of(exercise)];
    }
    const std::size_t skipped = counts[State::skipped];
    return fmt::format("{} of {} passed{}", counts[State::passed], exercises.size(),
                       skipped > 0 ? fmt::format(", {} skipped", skipped) : "");
}

std::string Progress::fingerprint(const Exercise& exercise) const {
    std::vector<fs::path> sources;
    for (const std::string& name : exercise.file_names()) {
        sources.push_back((root_ / exercise.file).replace_filename(name));
    }
    return fingerprint_of_files(with_own_headers(sources));
}

void Progress::record(const Exercise& exercise, State state, const std::string& fingerprint) {
    change([&] {
        if (state != State::unsolved) {
            entries_[exercise.name] = {state == State::passed, fingerprint};
        } else {
            entries_.erase(exercise.name);
        }
    });
}

std::size_t Progress::hints_shown(const Exercise& exercise) const {
    const auto found = hints_.find(exercise.name);
    return found == hints_.end() ? 0 : found->second;
}

void Progress::record_hint(const Exercise& exercise, std::size_t number) {
    change([&] { hints_[exercise.name] = std::max(hints_shown(exercise), number); });
}

// Returns false if the file is damaged.
bool Progress::load() {
    entries_.clear();
    hints_.clear();
    if (!fs::exists(file_)) {
        return true;
    }
    try {
        const auto stored = nlohmann::json::parse(contents_of(file_));
        if (stored.at("version").get<int>() > format_version) {
            throw UsageError{shown(file_) +
                             " is from a newer workbook. To catch up: ./workbook update"};
        }
        std::map<std::string, Entry> entries;
        for (const auto& [name, entry] : stored.at("exercises").items()) {
            entries[name] = {entry.at("result") == "passed", entry.at("fingerprint")};
        }
        hints_ = stored.value("hints", hints_);
        entries_ = entries;
        return true;
    } catch (const nlohmann::json::exception&) {
        return false;
    }
}

void Progress::load_or_set_aside() {
    if (load()) {
        return;
    }
    const std::string aside =
        fmt::format("{}.{:08x}.damaged", file_.string(), std::random_device{}());
    fs::rename(file_, aside);
    fmt::print(stderr,
               "Your progress file is damaged, and was moved to {}.\n"
               "./workbook check --all works it out again from your exercises.\n",
               shown(aside));
}

void Progress::change(const std::function<void()>& edit) {
    const Lock lock = lock_progress(root_);
    load_or_set_aside(); // Another command may have recorded something since.
    const std::string before = as_json();
    edit();
    if (const std::string after = as_json(); after != before) {
        write_whole(file_, after);
    }
}

std::string Progress::as_json() const {
    nlohmann::json stored{
        {"version", format_version}, {"exercises", nlohmann::json::object()}, {"hints", hints_}};
    for (const auto& [name, entry] : entries_) {
        stored["exercises"][name] = {{"result", entry.passed ? "passed" : "skipped"},
                                     {"fingerprint", entry.fingerprint}};
    }
    return stored.dump(2) + '\n';
}

} // namespace runner
