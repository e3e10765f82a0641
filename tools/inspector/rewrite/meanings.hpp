// What an instruction that touches or orders memory does, as a site.
#pragma once

#include "tools/inspector/rewrite/needs.hpp"

namespace inspector::trace {

bool is_atomic(SpvOp opcode);
bool is_texel_access(SpvOp opcode);

// Of an OpControlBarrier or an OpMemoryBarrier.
Site barrier_site(const Op& op, const shader::Module& module);

// Of a load, a store or an atomic operation, without its place.
Site access_site(const Op& op, const shader::Module& module, const Needs& needs,
                 bool do_fences_share);

// Whether a barrier or an atomic does for other accesses what `coherent` would.
bool shares_writes(const Op& op, const shader::Module& module);

} // namespace inspector::trace
