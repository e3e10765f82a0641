// 02_compute_only (build). A family that computes and does not draw lets compute work run beside
// a desktop's drawing. Choose such a family if there is one, and otherwise any that computes. Take
// two of its queues, or one if it has no more. Print
//
//   chosen: FAMILY        (or "chosen: none", and nothing else)
//   queues: COUNT
//
// With arguments, choose among vkw::made_up_families(options.arguments), and stop there. Without,
// choose among the real device's families, then open it with those queues.
//
//   Try it:   ./workbook run 02_compute_only GCT16 T2 CT8
//   Check it: ./workbook check 02_compute_only

#include "common/instance.hpp"
#include "common/made_up.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace {

void choose_queues(const vkw::Options& options) {
    const vkw::Instance instance;
    VkPhysicalDevice physical_device = vkw::first_allowed_device(instance.handle, options);
    // TODO
}

} // namespace

int main(int argc, char** argv) {
    const vkw::Usage usage{"Prefers a queue family that only computes.",
                           {{"FAMILY...", "Made-up families (default: the real device's)"}}};
    return vkw::run(argc, argv, usage, choose_queues);
}
