// What both APIs are asked to do.
#pragma once

#include "common/context.hpp"

#include <string>
#include <vector>

// One dispatch. Buffer `i` is at binding `i`, and the last of them holds the result.
struct Job {
    std::string shader; // Without .comp or .spv.
    std::vector<std::vector<float>> buffers;
    uint32_t groups = 0;
};

// Needs a current OpenGL context.
std::vector<float> run_with_opengl(const Job& job);

std::vector<float> run_with_vulkan(const vkw::Context& gpu, const Job& job);

// Times many small dispatches on both, and prints what one costs.
void print_dispatch_cost(const vkw::Options& options);
