#include "common/race.hpp"

#include "common/barriers.hpp"

#include <cmath>

namespace vkw {

Buffer create_words(const Context& gpu, std::size_t count) {
    return create_buffer(gpu, count * sizeof(uint32_t),
                         VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                             VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                         VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
}

Recorder filling(const Buffer& buffer, uint32_t word) {
    return [handle = VkBuffer{buffer.handle}, word](VkCommandBuffer commands) {
        constexpr Use fill{VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT};
        record_barrier(commands, shader_write | fill, fill);
        vkCmdFillBuffer(commands, handle, 0, VK_WHOLE_SIZE, word);
        record_barrier(commands, fill, shader_read | shader_write | copy_read);
    };
}

Race::Race(const Options& options, Sizes sizes, const Needs& needs)
    : gpu{options, options.has("--bare") ? Instance{Validation::off} : Instance{}, needs},
      board{options, gpu.properties, sizes}, has_file{!options.arguments.empty()},
      wants_only_the_last_{options.has("--last")} {}

std::vector<double> Race::run(const std::vector<Step>& steps, const Buffer& result, Work work,
                              const std::function<bool()>& is_right) {
    std::vector<double> times(steps.size(), INFINITY);
    for (std::size_t i = wants_only_the_last_ ? steps.size() - 1 : 0; i < steps.size(); ++i) {
        const auto record = [&](VkCommandBuffer commands, unsigned runs) {
            for (unsigned run = 0; run < runs; ++run) {
                for (const Recorder& part : steps[i].parts) {
                    part(commands);
                }
            }
        };
        // So that no step can pass on what the one before it left.
        submit_and_wait(gpu, record_commands(gpu, filling(result, UINT32_MAX)));
        if (has_file) {
            submit_and_wait(gpu, record_commands(gpu, [&](auto commands) { record(commands, 1); }));
            if (!is_right()) {
                throw Error{"the result of \"" + steps[i].name + "\" is wrong."};
            }
            continue;
        }
        const Timer timer{gpu};
        const Sample sample = [&](unsigned runs) {
            return timer.milliseconds([&](auto commands) { record(commands, runs); });
        };
        times[i] = median_of_samples(sample, board.warm_up);
        board.print(steps[i].name, times[i], work, is_right());
    }
    return times;
}

} // namespace vkw
