// Ninja goes by the clock. It misses a file that was saved while it was being compiled, and one
// that came back from a backup with its old date, and the old program would then be judged. So the
// runner also remembers what each output was made from.
#pragma once

#include "tools/runner/program.hpp"

namespace runner {

class Freshness {
public:
    // Make this before the build, under its lock.
    explicit Freshness(const Program& program);

    void discard_stale_outputs() const;
    void note_what_was_built() const;

    [[nodiscard]] fs::path output_of(const fs::path& source) const;

private:
    [[nodiscard]] std::string entry_for(const fs::path& source) const;

    fs::path executable_;
    fs::path record_;
    std::vector<std::pair<fs::path, std::string>> fingerprints_;
};

} // namespace runner
