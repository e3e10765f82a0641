/// \file
/// Drawing a buffer as dots. Taught in \ref ch19.
#pragma once

#include "common/drawing.hpp"

namespace vkw {

/// A buffer of `vec4`, each drawn as a dot at its x and y, in the hue of its w.
/// The vertex shader reads it as a storage buffer.
class Dots {
public:
    /// The buffer must outlive this.
    Dots(const Display& display, const Buffer& points);

    /// Records a pass that draws them all into the frame. It records no barrier.
    void record(const Frame& frame) const;

private:
    uint32_t count_;
    MixedSet bindings_;
    Pipeline pipeline_;
};

} // namespace vkw
