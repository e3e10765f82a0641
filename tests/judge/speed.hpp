// What the checks of chapters 22 to 32 share. They judge speed by counts, and never by a clock.
#pragma once

#include "tests/judge/judge.hpp"

#include <algorithm>

namespace judge {

// Whole numbers, both ends included.
Numbers random_wholes(std::size_t count, int low, int high);

// One job for each size.
std::vector<Job> jobs_of(const std::vector<std::size_t>& sizes,
                         const std::function<Job(std::size_t)>& make_job);

// Applies `function` to each run of so many numbers, and joins the results.
Numbers by_groups(const Numbers& numbers, std::size_t size,
                  const std::function<Numbers(const Numbers&)>& function);

// The same job on the real device, whose limits let a program choose its tuned sizes.
Job natively(Job job);

// The right result for each. With every dispatch dropped, the first must go wrong.
void require_jobs(const std::vector<Job>& jobs);

// An empty file, and then `more`, gives `out:` with nothing after it.
void require_empty_result(const std::vector<std::string>& more = {});

// Only lavapipe has that choice. Elsewhere it is the same job.
Job with_subgroups_of(int lanes, Job job);

// Each job with subgroups of 4, 8 and 16, where there is that choice.
std::vector<Job> at_each_width(const std::vector<Job>& jobs);

// The right result. Returns the counts of the last dispatch.
Json last_counts(Job job);

// require_jobs(), and then last_counts(), whose run goes on beside the others.
Json counts_after(const std::vector<Job>& jobs, const Job& measured);

// Pairs of numbers, and their sums.
Job adding(std::size_t pairs);

// A file of A and B, then M and K. Its small whole numbers are exact in 16 bits.
Job multiplying(std::size_t m, std::size_t n, std::size_t k);

} // namespace judge
