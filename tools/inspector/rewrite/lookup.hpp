// The instructions that find which buffer a pointer is in.
#pragma once

#include "tools/inspector/rewrite/writer.hpp"

namespace inspector::trace {

// All are ids.
struct Located {
    Id entry = 0;  // Of the table.
    Id offset = 0; // Of the pointer, in that buffer.
    Id room = 0;   // Bytes from the pointer to that buffer's end. 0 if it is in no buffer.
    Id low = 0;    // The address's low half.
};

// A loop compiles several times sooner. But lavapipe 22.3 allows an invocation only so many turns,
// so within the shader's own loops the search must be written out.
enum class Search { looped, written_out };

// `table` points at the Extent of each buffer.
Located locate(Writer& writer, Id table, Id pointer, Search search);

} // namespace inspector::trace
