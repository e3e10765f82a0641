// What the two programs of peers share: their command line, and their answer.
#pragma once

#include "common/sampling.hpp"

#include <cstdio>
#include <stdexcept>
#include <string>

namespace peer {

inline double warm_up = 0; // In milliseconds, for a GPU.

struct Result {
    const char* name;
    double milliseconds;
    bool is_right;
};

struct Jobs {
    Result (*add)(unsigned size);
    Result (*reduce)(unsigned size);
    Result (*scan)(unsigned size);
    Result (*transpose)(unsigned side);
    Result (*histogram)(unsigned size, bool is_skewed);
    Result (*product)(unsigned side, bool is_half);
};

inline Result run(const Jobs& jobs, const std::string& name, unsigned size) {
    if (name.starts_with("histogram")) {
        return jobs.histogram(size, name.ends_with("skewed"));
    }
    if (name.ends_with("gemm")) {
        return jobs.product(size, name == "hgemm");
    }
    if (name == "transpose") {
        return jobs.transpose(size);
    }
    return (name == "add" ? jobs.add : name == "scan" ? jobs.scan : jobs.reduce)(size);
}

// Prints one line, in the form of a chapter's steps.
inline int answer(int argc, char** argv, const Jobs& jobs) {
    try {
        if (argc != 4) {
            throw std::runtime_error{
                "./workbook bench runs this, with a job, a size and a warm-up"};
        }
        warm_up = std::stod(argv[3]);
        const auto size = static_cast<unsigned>(std::stoul(argv[2]));
        const auto [name, milliseconds, is_right] = run(jobs, argv[1], size);
        std::printf("%s: %.5f ms%s\n", name, milliseconds, is_right ? "" : " WRONG");
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}

} // namespace peer
