/// \file
/// A specialised shader, with its buffers and its grid. Taught in \ref ch23.
#pragma once

#include "common/race.hpp"

namespace vkw {

/// Everything about one dispatch.
struct Launch {
    std::filesystem::path shader;                  ///< Compiled, and beside the executable.
    std::vector<VkDescriptorBufferInfo> buffers{}; ///< By binding. They must outlive its recorder.
    std::vector<uint32_t> constants{};             ///< By `constant_id`.
    std::vector<uint32_t> push{};                  ///< Its push constants, if it has any.
    VkExtent3D groups{1, 1, 1};                    ///< How many workgroups, along each axis.
    bool fills_subgroups = false;                  ///< See \ref ch27.
};

/// Makes its pipeline and its set. The recorder dispatches it, with a barrier towards later shaders.
Recorder prepare(const Context& gpu, const Launch& launch);

/// The same, but the recorder only binds and pushes, and leaves the dispatch to you. See \ref ch30.
Recorder prepare_binding(const Context& gpu, const Launch& launch);

/// The largest power of two, up to `wanted`, that the device allows as the width of a workgroup.
uint32_t widest_group(const Context& gpu, uint32_t wanted);

/// Runs each launch in turn, with `input` at binding 0 and `output` at 1. Returns what they made of that.
template <typename In, typename Out>
std::vector<Out> run_launches(const Context& gpu, std::vector<Launch> launches,
                              const std::vector<In>& input, const std::vector<Out>& output) {
    const Buffer from = upload(gpu, input);
    const Buffer to = upload(gpu, output);
    for (Launch& launch : launches) {
        launch.buffers.insert(launch.buffers.begin(), {whole(from), whole(to)});
        const Recorder recorder = prepare(gpu, launch);
        submit_and_wait(gpu, record_commands(gpu, recorder));
    }
    return download<Out>(gpu, to);
}

} // namespace vkw
