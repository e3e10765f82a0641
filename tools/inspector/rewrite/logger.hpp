// The instructions that write records. In GLSL, each would be:
//
//     if (wanted && has_room) {
//         uint time = atomicAdd(control.records, 1);
//         has_room = time < most_records;
//         records[min(time, most_records)] = uvec4(invocation, site, offset, element);
//     }
#pragma once

#include "tools/inspector/rewrite/plan.hpp"
#include "tools/inspector/rewrite/record.hpp"
#include "tools/inspector/rewrite/writer.hpp"

namespace inspector::trace {

class Logger {
public:
    // Starts the function, straight after its variables.
    Logger(Writer& writer, const Plan& plan, const Addresses& addresses, SpvScope whole_device);

    // The arguments are ids. `wanted` is 0 for always.
    void log(Id site, Id offset, Id element, Id wanted = 0);

    // A pointer to a block that holds only an array.
    Id array_at(uint64_t address, Id element_type, uint32_t stride);

private:
    Id control_word(std::size_t offset);
    Id load_control(std::size_t offset);
    Id append(std::size_t counter, Id array, uint32_t room, const Words& values);

    Writer& writer_;
    Id scope_;
    Id has_room_ = 0;
    Id control_ = 0;
    Id records_ = 0;
    Id invocation_ = 0;
};

} // namespace inspector::trace
