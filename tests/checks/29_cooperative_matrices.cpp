#include "common/spirv.hpp"
#include "tests/judge/speed.hpp"

#include <set>

using namespace judge;

namespace {

void require_products(const std::function<Job(std::size_t, std::size_t, std::size_t)>& job) {
    setup().settings.seconds = 60;
    const Job first = job(5, 9, 3);
    const std::vector jobs{first, job(1, 1, 1), job(35, 19, 41)};
    start_early(first.input);
    std::ranges::for_each(jobs, prepare_job);
    const Run tried = run_unjudged(first.input);
    if (tried.outcome.code == toolchain::skipped &&
        tried.outcome.ending == process::Ending::exited) {
        conclude({toolchain::skipped, "not checked", tried.outcome.err + tried.outcome.out});
    }
    require_jobs(jobs);
    const auto dispatches = dispatches_of(tried.calls());
    const auto multiplies = [](const vkw::Instruction& each) {
        return each.opcode == SpvOpCooperativeMatrixMulAddKHR;
    };
    require(std::ranges::any_of(vkw::instructions_of(dispatches.back().shader->words), multiplies),
            "the matrix units are not used", "The last dispatch should call coopMatMulAdd.");
}

void require_c_written_once(const Job& job) {
    const Json counts = last_counts(job);
    require(counts.contains("accesses"), "far too many accesses",
            "Load A and B as matrices, and leave the sums to coopMatMulAdd.");
    std::set<std::size_t> written;
    for (const Json& access : counts["accesses"]) {
        if (access["writes"] && access["binding"] == 1) {
            require(written.insert(access["offset"].get<std::size_t>()).second,
                    "right answer, but C is written more than once",
                    "There is a second write to `{}`. Add the bias and take the maximum before "
                    "the sums go to C.",
                    access["element"].get<std::string>());
        }
    }
}

} // namespace

TEST_CASE("29_cooperative_matrices") {
    require_products(multiplying);
}

TEST_CASE("29_one_matrix") {
    require_products(multiplying);
}

TEST_CASE("29_stride") {
    require_products(multiplying);
}

TEST_CASE("29_bias_relu") {
    const auto make_job = [](std::size_t m, std::size_t n, std::size_t k) {
        Job job = multiplying(m, n, k);
        for (std::size_t i = 0; i < m * n; ++i) {
            job.expected[i] = std::max(job.expected[i] + static_cast<double>(i % n % 7) - 3, 0.0);
        }
        job.before = Numbers(m * n);
        return job;
    };
    const Job measured = to_be_counted(make_job(5, 7, 33));
    require_products(make_job);
    require_c_written_once(measured);
}
