#include "tools/runner/watch/checker.hpp"

#include "tools/runner/extras.hpp"
#include "tools/runner/judging.hpp"
#include "tools/toolchain/toolchain.hpp"

#include <utility>

namespace runner {
namespace {

// After a day, any other check may remove the inputs of one that waits.
constexpr std::chrono::hours longest_wait{12};

bool is_about_progress(std::string_view line) {
    return line.ends_with("…") && (line.starts_with("Building ") || line.starts_with("Waiting "));
}

News verdict_in(const process::Outcome& outcome) {
    std::string text = outcome.out;
    for (const std::string& line : lines_of(outcome.err)) {
        text += is_about_progress(line) ? "" : line + '\n';
    }
    return {outcome.ending == process::Ending::exited ? outcome.code : toolchain::broken,
            harmless(text)};
}

} // namespace

Checker::Checker(uv_loop_t& loop, std::optional<unsigned> seed,
                 std::function<void(const News&)> on_news)
    : seed_{seed}, on_news_{std::move(on_news)} {
    bell_.data = this;
    uv_async_init(&loop, &bell_, [](uv_async_t* bell) {
        Checker& checker = *static_cast<Checker*>(bell->data);
        std::unique_lock lock{checker.mutex_};
        const auto news = std::exchange(checker.news_, std::nullopt);
        lock.unlock();
        if (news) {
            checker.on_news_(*news);
        }
    });
}

process::Command Checker::command_for(const Program& program) {
    process::Command command{
        {toolchain::this_program(), "check", program.name(), "--verdict-only"}};
    if (program.version != Version::student) {
        command.words.emplace_back(program.version == Version::mine ? "--mine" : "--chapter");
    }
    if (seed_) {
        command.words.insert(command.words.end(), {"--seed", std::to_string(*seed_)});
    }
    command.environment[no_installing_variable] = "1";
    command.outlives_interruption = true;
    command.grace = std::chrono::seconds{3}; // Longer than it gives its own children.
    command.on_line = [this](std::string_view line) {
        if (is_about_progress(line)) {
            post({.text = std::string{line}});
        }
    };
    return command;
}

void Checker::check(const Program& program, const std::stop_token& cancellation) {
    process::Command command = command_for(program);
    command.cancellation = cancellation;
    Ahead ahead = std::exchange(ahead_, {});
    if (ahead.target != program.target ||
        std::chrono::system_clock::now() - ahead.started > longest_wait) {
        ahead.check.reset();
    }
    const News verdict =
        verdict_in(ahead.check ? ahead.check->go(cancellation) : process::capture(command));
    post(verdict);
    if (!cancellation.stop_requested() && verdict.status <= toolchain::failed &&
        can_wait_for_a_save(program)) {
        command.words.emplace_back("--on-cue");
        ahead_ = {program.target, std::chrono::system_clock::now(),
                  std::make_unique<process::Waiting>(command)};
    }
}

void Checker::start(const Program& program) {
    thread_ = {};
    news_.reset();
    thread_ = std::jthread{[this, program](const std::stop_token& cancellation) {
        try {
            check(program, cancellation);
        } catch (const std::exception& error) {
            post({toolchain::broken, error.what()});
        }
    }};
}

void Checker::stop() {
    thread_ = {};
    ahead_ = {};
    news_.reset();
}

void Checker::post(News news) {
    const std::scoped_lock lock{mutex_};
    news_ = std::move(news);
    uv_async_send(&bell_);
}

} // namespace runner
