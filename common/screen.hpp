/// \file
/// Filling a frame with an image. Taught in \ref ch20.
#pragma once

#include "common/drawing.hpp"

namespace vkw {

/// A fragment shader samples it.
constexpr ImageUse sampled{
    VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
    {VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT, VK_ACCESS_2_SHADER_SAMPLED_READ_BIT}};

/// A draw that stretches one image over the whole frame.
class Screen {
public:
    /// The image needs the usage `SAMPLED`, and must outlive this.
    Screen(const Display& display, const Image& image);

    /// Records the pass. The image must be #sampled by then.
    void record(const Frame& frame) const;

private:
    Handle<VkSampler> sampler_;
    MixedSet bindings_;
    Pipeline pipeline_;
};

} // namespace vkw
