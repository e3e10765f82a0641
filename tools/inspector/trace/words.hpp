// The words for what a trace shows.
#pragma once

#include "tools/inspector/trace/problem.hpp"

namespace inspector::trace {

// Such as "7", or "(7, 1)" in a workgroup or a grid with more than one axis.
std::string invocation_name(const Dispatch& dispatch, uint32_t invocation);
std::string group_name(const Dispatch& dispatch, uint32_t invocation);

// Such as "tile[7]", for the access at this time. With no bytes, it is all that the access takes.
std::string element_name(const Dispatch& dispatch, Time time, Range bytes = {});

// The first line of its finding, such as "Race on shared `tile[7]`, workgroup 0".
std::string headline(const Dispatch& dispatch, const Problem& problem);

void report_problem(const Dispatch& dispatch, const Problem& problem);

} // namespace inspector::trace
