#include "tools/inspector/rewrite/meanings.hpp"

namespace inspector::trace {
namespace {

Reach reach_of(uint32_t scope) {
    return scope == SpvScopeInvocation  ? Reach::invocation
           : scope == SpvScopeSubgroup  ? Reach::subgroup
           : scope == SpvScopeWorkgroup ? Reach::workgroup
                                        : Reach::device;
}

Fence fence_of(const shader::Module& module, Id scope, Id semantics) {
    const uint32_t bits = module.constant(semantics).value();
    const auto bit_for = [&](uint32_t mask, Space space) {
        return (bits & mask) != 0 ? 1U << static_cast<unsigned>(space) : 0;
    };
    const bool does_both = (bits & (SpvMemorySemanticsAcquireReleaseMask |
                                    SpvMemorySemanticsSequentiallyConsistentMask)) != 0;
    return {bit_for(SpvMemorySemanticsWorkgroupMemoryMask, Space::shared) |
                bit_for(SpvMemorySemanticsUniformMemoryMask, Space::buffer) |
                bit_for(SpvMemorySemanticsImageMemoryMask, Space::image),
            reach_of(module.constant(scope).value()),
            does_both || (bits & SpvMemorySemanticsReleaseMask) != 0,
            does_both || (bits & SpvMemorySemanticsAcquireMask) != 0};
}

Site atomic_site(const Op& op, const shader::Module& module, const Needs& needs) {
    Site site{.order = fence_of(module, op.words[1], op.words[2]),
              .writes = op.opcode != SpvOpAtomicLoad,
              .is_atomic = true,
              .coherence = Reach::device};
    // Validation's debug printf gives its own counter a scope that would mean nothing.
    site.order.reach = site.order.reach == Reach::invocation ? Reach::device : site.order.reach;
    const bool is_heeded = needs.is_used(op.id);
    site.resets = op.opcode == SpvOpAtomicStore || (op.opcode == SpvOpAtomicExchange && !is_heeded);
    site.reads = !site.resets;
    // Adding 0 is how older GLSL reads a flag, and the others may be taking a lock.
    const bool adds = (op.opcode >= SpvOpAtomicIIncrement && op.opcode <= SpvOpAtomicISub) ||
                      op.opcode == SpvOpAtomicFAddEXT;
    const bool adds_nothing = op.words.size() > 3 && module.constant(op.words[3]) == 0;
    site.accumulates = site.reads && site.writes && (adds ? !adds_nothing : !is_heeded);
    return site;
}

} // namespace

bool is_atomic(SpvOp opcode) {
    return (opcode >= SpvOpAtomicLoad && opcode <= SpvOpAtomicXor) ||
           opcode == SpvOpAtomicFAddEXT || opcode == SpvOpAtomicFMinEXT ||
           opcode == SpvOpAtomicFMaxEXT;
}

bool is_texel_access(SpvOp opcode) {
    return opcode == SpvOpImageRead || opcode == SpvOpImageWrite || opcode == SpvOpImageFetch;
}

Site barrier_site(const Op& op, const shader::Module& module) {
    if (op.opcode == SpvOpMemoryBarrier) {
        return {.kind = Site::fence, .order = fence_of(module, op.words[0], op.words[1])};
    }
    const bool is_for_the_group = module.constant(op.words[0]).value() != SpvScopeSubgroup;
    return {.kind = is_for_the_group ? Site::barrier : Site::subgroup_barrier,
            .order = fence_of(module, op.words[1], op.words[2])};
}

Site access_site(const Op& op, const shader::Module& module, const Needs& needs,
                 bool do_fences_share) {
    if (is_atomic(op.opcode)) {
        return atomic_site(op, module, needs);
    }
    const bool writes =
        op.opcode == SpvOpStore || op.opcode == SpvOpImageWrite || op.opcode == SpvOpExtInst;
    // Under Vulkan's memory model, each access says for itself whether it is coherent.
    const std::size_t at = (writes ? 2U : 1U) + (is_texel_access(op.opcode) ? 1 : 0);
    const uint32_t flags = op.opcode != SpvOpExtInst && at < op.words.size() ? op.words[at] : 0;
    const bool is_texel = is_texel_access(op.opcode);
    const uint32_t is_not_private = is_texel ? uint32_t{SpvImageOperandsNonPrivateTexelMask}
                                             : uint32_t{SpvMemoryAccessNonPrivatePointerMask};
    const uint32_t has_scope = is_texel ? uint32_t{SpvImageOperandsMakeTexelAvailableMask |
                                                   SpvImageOperandsMakeTexelVisibleMask}
                                        : uint32_t{SpvMemoryAccessMakePointerAvailableMask |
                                                   SpvMemoryAccessMakePointerVisibleMask};
    Site site{.reads = !writes, .writes = writes};
    if ((flags & is_not_private) != 0 && do_fences_share) {
        site.coherence = Reach::device;
    } else if ((flags & has_scope) != 0) {
        site.coherence = reach_of(module.constant(op.words.back()).value_or(SpvScopeDevice));
    }
    return site;
}

bool shares_writes(const Op& op, const shader::Module& module) {
    const bool has_semantics =
        op.opcode == SpvOpControlBarrier || op.opcode == SpvOpMemoryBarrier || is_atomic(op.opcode);
    return has_semantics &&
           (module.constant(op.words[op.opcode == SpvOpMemoryBarrier ? 1 : 2]).value() &
            (SpvMemorySemanticsMakeAvailableMask | SpvMemorySemanticsMakeVisibleMask)) != 0;
}

} // namespace inspector::trace
