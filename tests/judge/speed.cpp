#include "tests/judge/speed.hpp"

#include "tools/inspector/switches.hpp"

namespace judge {
namespace {

bool can_choose_the_width() {
    return setup().settings.device.empty() && toolchain::has_lavapipe();
}

} // namespace

Numbers random_wholes(std::size_t count, int low, int high) {
    Numbers numbers(count);
    std::ranges::generate(numbers, [&] { return random_between(low, high); });
    return numbers;
}

std::vector<Job> jobs_of(const std::vector<std::size_t>& sizes,
                         const std::function<Job(std::size_t)>& make_job) {
    std::vector<Job> jobs;
    std::ranges::transform(sizes, std::back_inserter(jobs), make_job);
    return jobs;
}

Numbers by_groups(const Numbers& numbers, std::size_t size,
                  const std::function<Numbers(const Numbers&)>& function) {
    Numbers all;
    for (auto start = numbers.begin(); start != numbers.end();) {
        const auto end = start + std::min(static_cast<std::ptrdiff_t>(size), numbers.end() - start);
        std::ranges::copy(function({start, end}), std::back_inserter(all));
        start = end;
    }
    return all;
}

Job natively(Job job) {
    job.input.environment[inspector::native_variable] = "1";
    job.input.description += ", on the real device in place of the strict one";
    return job;
}

void require_jobs(const std::vector<Job>& jobs) {
    for (const Job& job : jobs) {
        prepare_job(job);
    }
    if (tries_the_frame()) {
        prepare_trials(jobs.front());
    }
    for (const Job& job : jobs) {
        require_result(job);
    }
    if (tries_the_frame()) {
        require_gpu_did_the_work(jobs.front());
        require_time_outs_heeded(jobs.front());
    }
}

void require_empty_result(const std::vector<std::string>& more) {
    require_numbers(run(file_of({}, more)), "out:", {});
}

Job with_subgroups_of(int lanes, Job job) {
    if (can_choose_the_width()) {
        job.input.environment["LP_NATIVE_VECTOR_WIDTH"] = std::to_string(32 * lanes);
        job.input.description += fmt::format(", with subgroups of {}", lanes);
    }
    return job;
}

std::vector<Job> at_each_width(const std::vector<Job>& jobs) {
    std::vector<Job> all;
    for (const Job& job : jobs) {
        for (const int lanes : {8, 4, 16}) {
            all.push_back(with_subgroups_of(lanes, job));
        }
    }
    return can_choose_the_width() ? all : jobs;
}

Json last_counts(Job job) {
    job.input.is_counted = true;
    const Run result = require_result(job);
    if (result.counts.empty()) {
        const Verdict untraced{toolchain::skipped, "not checked", setup().not_checked};
        conclude(setup().has_inspector ? untraced : partly_checked());
    }
    return result.counts.back();
}

Json counts_after(const std::vector<Job>& jobs, const Job& measured) {
    const Job begun = to_be_counted(measured);
    require_jobs(jobs);
    return last_counts(begun);
}

Job adding(std::size_t pairs) {
    return transform_file(random_numbers(2 * pairs), [](const Numbers& numbers) {
        return by_groups(numbers, 2,
                         [](const Numbers& pair) { return Numbers{pair[0] + pair[1]}; });
    });
}

Job multiplying(std::size_t m, std::size_t n, std::size_t k) {
    const Numbers both = random_wholes((m + n) * k, -9, 9);
    Job job{file_of(both, {std::to_string(m), std::to_string(k)}), Numbers(m * n)};
    job.input.description = fmt::format("{} x {} times {} x {}", m, k, k, n);
    for (std::size_t i = 0; i < m * n; ++i) {
        for (std::size_t j = 0; j < k; ++j) {
            job.expected[i] += both[i / n * k + j] * both[m * k + j * n + i % n];
        }
    }
    return job;
}

} // namespace judge
