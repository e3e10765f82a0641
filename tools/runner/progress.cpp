#include "tools/runner/progress.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <fstream>
#include <random>

namespace runner {
namespace {

constexpr int format_version = 1;

std::string unique_suffix() {
    return fmt::format(".{:08x}", std::random_device{}());
}

} // namespace

Progress::Progress(std::filesystem::path root)
    : root_{std::move(root)}, file_{root_ / ".workbook" / "progress.json"} {
    load();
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

// FNV-1a. It is stored, so unlike std::hash it must be the same on every toolchain.
std::string Progress::fingerprint(const Exercise& exercise) const {
    uint64_t hash = 0xcbf29ce484222325;
    for (const char* extension : {".cpp", ".comp"}) {
        std::ifstream file{(root_ / exercise.file).replace_extension(extension), std::ios::binary};
        for (char byte = 0; file.get(byte);) {
            hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
        }
    }
    return fmt::format("{:016x}", hash);
}

void Progress::record(const Exercise& exercise, State state, const std::string& fingerprint) {
    load(); // Another command may have recorded something since.
    if (state != State::unsolved) {
        entries_[exercise.name] = {state == State::passed, fingerprint};
    } else if (entries_.erase(exercise.name) == 0) {
        return;
    }
    save();
}

void Progress::load() {
    entries_.clear();
    if (!std::filesystem::exists(file_)) {
        return;
    }
    try {
        const auto stored = nlohmann::json::parse(std::ifstream{file_});
        if (stored.at("version").get<int>() > format_version) {
            throw UsageError{file_.string() +
                             " is from a newer workbook. Update this one: git pull"};
        }
        for (const auto& [name, entry] : stored.at("exercises").items()) {
            entries_[name] = {entry.at("result") == "passed", entry.at("fingerprint")};
        }
    } catch (const nlohmann::json::exception&) {
        entries_.clear();
        const std::string aside = file_.string() + unique_suffix() + ".damaged";
        std::filesystem::rename(file_, aside);
        fmt::print(stderr,
                   "Your progress file is damaged, and was moved to {}.\n"
                   "./workbook check --all works it out again from your exercises.\n",
                   aside);
    }
}

void Progress::save() const {
    nlohmann::json stored{{"version", format_version}, {"exercises", nlohmann::json::object()}};
    for (const auto& [name, entry] : entries_) {
        stored["exercises"][name] = {{"result", entry.passed ? "passed" : "skipped"},
                                     {"fingerprint", entry.fingerprint}};
    }
    // Written beside the file and renamed over it, so that a kill leaves the old or the new.
    std::filesystem::create_directories(file_.parent_path());
    const std::string draft = file_.string() + unique_suffix();
    if (!(std::ofstream{draft} << stored.dump(2) << '\n' << std::flush)) {
        throw UsageError{"cannot write " + draft + ". Is the disk full, or the folder read-only?"};
    }
    std::filesystem::rename(draft, file_);
}

} // namespace runner
