#include "tests/judge/speed.hpp"

#include <set>

using namespace judge;

namespace {

// The right products, and then `more`. Both budgets are in reads for every 64 multiplications.
void require_reuse(std::size_t of_buffers, std::size_t of_shared,
                   const std::vector<Job>& more = {}) {
    std::vector jobs{multiplying(5, 9, 3), multiplying(1, 1, 1), multiplying(65, 33, 17),
                     multiplying(3, 131, 41), multiplying(2, 3, 263)};
    jobs.insert(jobs.end(), more.begin(), more.end());
    constexpr std::size_t sixty_fours = 128UL * 32;
    const Json counts = counts_after(jobs, multiplying(64, 128, 32));
    require_budget(counts["global_reads"]["total"], of_buffers * sixty_fours, "reads of buffers",
                   "A workgroup should load each number of its tiles once, into shared memory.");
    require_budget(counts["shared_reads"]["total"], of_shared * sixty_fours,
                   "reads of shared memory",
                   "Read a few of A and a few of B into variables, and multiply each by each.");
}

} // namespace

TEST_CASE("28_matmul") {
    setup().settings.seconds = 60;
    require_reuse(4, 32, {natively(multiplying(259, 3, 19))});
}

TEST_CASE("28_tiles") {
    require_reuse(16, 128);
}

TEST_CASE("28_ragged") {
    const Job one_row = to_be_counted(multiplying(1, 1, 32));
    require_reuse(16, 128);
    const Json counts = last_counts(one_row);
    std::set<std::string> slots;
    for (const Json& access : counts.value("accesses", Json::array())) {
        if (access["binding"].is_null()) {
            slots.insert(access["element"].get<std::string>());
        }
    }
    require(!counts.contains("accesses") || slots.size() >= 64,
            "right answer, but the tiles are too shallow",
            "Tiles of 1 have no ragged edge, and cost two barriers for each multiplication. Keep "
            "their depth, and deal with the last one.");
}

TEST_CASE("28_four_by_four") {
    require_reuse(4, 32);
}
