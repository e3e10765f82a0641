// All that is done with one dispatch's records.
#pragma once

#include "tools/inspector/trace/dispatch.hpp"

namespace inspector::trace {

// Reports its problems, and writes its counts and its picture where they are asked for.
void examine(const Dispatch& dispatch);

} // namespace inspector::trace
