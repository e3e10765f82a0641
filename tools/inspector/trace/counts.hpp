// A dispatch's traffic, as `inspect --counts` and the checks read it.
#pragma once

#include "tools/inspector/trace/dispatch.hpp"

namespace inspector::trace {

// One line of JSON. book/inspect.md describes its fields.
std::string counts_of(const Dispatch& dispatch);

} // namespace inspector::trace
