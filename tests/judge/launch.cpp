#include "tests/judge/launch.hpp"

#include "tests/judge/verdict.hpp"
#include "tools/inspector/switches.hpp"
#include "tools/process/crew.hpp"
#include "tools/process/waiting.hpp"

#include <fstream>
#include <list>
#include <set>
#include <utility>

namespace judge {
namespace {

namespace fs = std::filesystem;

using Work = std::function<Launch(const std::stop_token&)>;

struct Early {
    Input input;
    fs::path folder;
    Work work; // Until the crew has it.
    std::future<Launch> launch;
};

std::list<Early> early_starts;
std::unique_ptr<process::Crew> crew;

// Writes the input's files, and says how the program is to be started on them.
Launch lay_out(const Layers& layers, const Input& input) {
    Launch launch{layers.scratch, {toolchain::typed_path(setup().settings.program)}};
    for (const auto& [name, contents] : input.files) {
        std::ofstream file;
        file.exceptions(std::ios::failbit | std::ios::badbit);
        file.open(launch.folder / name, std::ios::binary);
        file << contents << std::flush;
    }
    for (const std::string& argument : input.arguments) {
        // Absolute, for a program that changes its working directory.
        launch.words.push_back(input.files.contains(argument) ? (launch.folder / argument).string()
                                                              : argument);
    }
    fs::remove(launch.picture());
    inspection::discard(launch.counts());
    return launch;
}

process::Command command_for(const Layers& layers, const Input& input, const Launch& launch) {
    process::Environment environment = input.environment;
    environment[inspector::picture_variable] = launch.picture().string();
    if (input.is_counted) {
        environment[inspector::counts_variable] = launch.counts().string();
    }
    return traced(layers, launch.words, environment);
}

Launch launch_in(const Layers& layers, const Input& input, const std::stop_token& cancellation) {
    Launch done = lay_out(layers, input);
    process::Command command = command_for(layers, input, done);
    command.cancellation = cancellation;
    done.trace = trace_of(layers, process::capture(command));
    return done;
}

fs::path copy_of_the_program() {
    return setup().scratch / "waiting/program" / fs::path{setup().settings.program}.filename();
}

Work start_waiting(const Layers& layers, const Input& input) {
    if (fs::create_directories(copy_of_the_program().parent_path())) {
        fs::copy_file(setup().settings.program, copy_of_the_program());
    }
    const Launch laid_out = lay_out(layers, input);
    process::Command command = command_for(layers, input, laid_out);
    command.words[0] = copy_of_the_program().string();
    command.environment[inspector::cue_variable] = "1";
    return [=, waiting = std::make_shared<process::Waiting>(command)](
               const std::stop_token& cancellation) {
        Launch done = laid_out;
        done.trace = trace_of(layers, waiting->go(cancellation));
        // It may only have looked for a shader too soon.
        const process::Outcome& outcome = done.trace.outcome;
        const bool gave_up = outcome.ending == process::Ending::exited && outcome.code != 0;
        return gave_up ? launch_in(layers, input, cancellation) : done;
    };
}

void hand_to_the_crew(Early& early) {
    if (!crew) {
        crew = std::make_unique<process::Crew>(setup().settings.jobs);
    }
    early.launch = crew->add(std::exchange(early.work, {}));
}

std::size_t size_of(const Input& input) {
    std::size_t bytes = 0;
    for (const auto& [name, contents] : input.files) {
        bytes += contents.size();
    }
    return bytes;
}

// The run that is needed now goes first. Then the long ones, so that no core is left alone with
// one: those that must compile the shader anew, the largest, and the one that may have to.
void put_in_order(const Input& first) {
    const auto size = [](const Early& early) { return size_of(early.input); };
    const auto largest = std::ranges::max_element(early_starts, {}, size);
    std::set<std::string> widths{width_in(first.environment)};
    std::map<const Early*, std::tuple<bool, bool, bool, bool, std::size_t>> ranks;
    for (const Early& early : early_starts) {
        const process::Environment& environment = early.input.environment;
        ranks[&early] = {early.input == first, widths.insert(width_in(environment)).second,
                         &early == &*largest, environment.contains(inspector::native_variable),
                         size(early)};
    }
    early_starts.sort([&](const Early& a, const Early& b) { return ranks[&a] > ranks[&b]; });
}

void await_the_shaders(const Input& first) {
    put_in_order(first);
    if (!process::await_cue()) {
        conclude({toolchain::skipped, "not checked", "The save that it waited for did not come."});
    }
    if (!early_starts.empty()) {
        const fs::path from = fs::path{setup().settings.program}.parent_path();
        const fs::path to = copy_of_the_program().parent_path();
        fs::copy(from, to, fs::copy_options::recursive | fs::copy_options::skip_existing);
        std::error_code absent; // Only the chapters that draw have these.
        fs::copy(from / "../common", to / "../common", absent);
    }
    setup().settings.is_on_cue = false;
    std::ranges::for_each(early_starts, hand_to_the_crew);
}

auto find_early(const Input& input) {
    return std::ranges::find(early_starts, input, &Early::input);
}

} // namespace

void start_early(const Input& input) {
    if (setup().settings.jobs < 2 || find_early(input) != early_starts.end()) {
        return;
    }
    static int count = 0;
    const Layers layers = setup().in_folder(setup().scratch / std::to_string(++count));
    Early& early = early_starts.emplace_back(Early{input, layers.scratch});
    if (setup().settings.is_on_cue) {
        early.work = start_waiting(layers, input);
    } else {
        early.work = std::bind_front(launch_in, layers, input);
        hand_to_the_crew(early);
    }
}

Launch launch(const Input& input) {
    if (setup().settings.is_on_cue) {
        start_early(input);
        await_the_shaders(input);
    }
    const auto early = find_early(input);
    if (early == early_starts.end()) {
        return launch_in(setup(), input, {});
    }
    auto pending = std::move(early->launch);
    early_starts.erase(early);
    return pending.get();
}

void abandon_early_starts() {
    crew.reset();
    for (Early& early : early_starts) {
        early.work = {};
        std::error_code in_use; // On Windows, by a program that is still ending.
        fs::remove_all(early.folder, in_use);
    }
}

} // namespace judge
