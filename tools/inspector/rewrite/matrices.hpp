// The elements that a cooperative load or store covers. Which lane touches which is the driver's
// secret, so they are dealt out in turn. Any way of dealing finds the same missing barriers.
#pragma once

#include "tools/inspector/rewrite/places.hpp"

namespace inspector::trace {

class Footprint {
public:
    // `first` is where the instruction's pointer leads.
    Footprint(const Op& op, const Place& first, const shader::Module& module, Writer& writer);

    // From the first element to the last, in elements.
    Id span();

    // Writes a loop over this lane's share. `visit` gets each one's offset, and whether it is real.
    void for_each_own(const std::function<void(Id offset, Id is_real)>& visit);

    uint32_t element_size = 0; // The bytes of each that are touched.

private:
    Writer& writer_;
    Id start_;
    uint32_t step_;
    Id stride_ = 0;
    uint32_t lines_ = 0;
    uint32_t in_a_line_ = 0;
};

} // namespace inspector::trace
