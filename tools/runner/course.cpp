#include "tools/runner/course.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>
#include <numeric>
#include <set>

namespace runner {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

// How far `typed` is from the nearest way of typing this name.
std::size_t distance(const std::string& typed, const Selection& selection) {
    const std::string name = selection.name();
    const bool is_chapter = selection.exercise == nullptr;
    if (typed.size() <= 4 && !typed.empty() &&
        typed.find_first_not_of("0123456789") == std::string::npos) {
        const int gap = std::abs(std::stoi(typed) - std::stoi(name));
        return is_chapter ? static_cast<std::size_t>(gap) : SIZE_MAX;
    }
    if (typed == name || typed == name.substr(3) || "0" + typed == name) {
        return 0;
    }
    if (typed.size() >= 3 && name.find(typed) != std::string::npos) {
        return 1;
    }
    return std::min(edit_distance(typed, name), edit_distance(typed, name.substr(3)));
}

} // namespace

Course load_course(const fs::path& root) {
    const auto manifest = nlohmann::json::parse(std::ifstream{root / "manifest.json"});
    Course course;
    for (const auto& entry : manifest.at("chapters")) {
        Chapter chapter{
            entry.at("id"), entry.at("name"), entry.at("title"), {}, entry.value("needs", "")};
        for (const auto& exercise : entry.at("exercises")) {
            const std::string file = exercise.at("file");
            chapter.exercises.push_back(
                {exercise.at("name"), chapter.full_name(), exercise.at("kind"),
                 fmt::format("exercises/{}/{}", chapter.full_name(), file), exercise.at("task"),
                 exercise.at("read"), root / "solutions" / chapter.full_name()});
        }
        course.push_back(std::move(chapter));
    }
    return course;
}

std::vector<Exercise> all_exercises(const Course& course) {
    std::vector<Exercise> exercises;
    for (const Chapter& chapter : course) {
        exercises.insert(exercises.end(), chapter.exercises.begin(), chapter.exercises.end());
    }
    return exercises;
}

Selection select(const Course& course, const std::string& typed) {
    std::vector<Selection> all;
    for (const Chapter& chapter : course) {
        all.push_back({&chapter});
        for (const Exercise& exercise : chapter.exercises) {
            all.push_back({&chapter, &exercise});
        }
    }
    // Tab completion gives a path, whose last part is a chapter's name or an exercise's.
    std::filesystem::path path{typed};
    if (typed.find('/') != std::string::npos) {
        path = (path.has_filename() ? path : path.parent_path()).stem();
    }
    const std::string text = path.string().substr(0, 60);
    std::ranges::stable_sort(all, {}, [&](const Selection& each) { return distance(text, each); });
    if (distance(text, all[0]) == 0) {
        return all[0];
    }
    throw UsageError{fmt::format("no chapter or exercise is called \"{}\". The nearest are {}, {} "
                                 "and {}.\n./workbook list shows them all.",
                                 text, all[0].name(), all[1].name(), all[2].name())};
}

const Exercise& Selection::only_exercise() const {
    if (exercise == nullptr) {
        throw UsageError{fmt::format("{} is a chapter. Name an exercise, such as {}.", name(),
                                     chapter->exercises.front().name)};
    }
    return *exercise;
}

std::vector<Selection> select_exercises(const Course& course,
                                        const std::vector<std::string>& typed) {
    std::set<std::string> names;
    for (const std::string& each : typed) {
        names.insert(select(course, each).name());
    }
    std::vector<Selection> selections;
    for (const Chapter& chapter : course) {
        for (const Exercise& exercise : chapter.exercises) {
            if (names.empty() || names.contains(exercise.name) ||
                names.contains(exercise.chapter)) {
                selections.push_back({&chapter, &exercise});
            }
        }
    }
    return selections;
}

} // namespace runner
