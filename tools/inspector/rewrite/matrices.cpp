#include "tools/inspector/rewrite/matrices.hpp"

namespace inspector::trace {

Footprint::Footprint(const Op& op, const Place& first, const shader::Module& module, Writer& writer)
    : writer_{writer}, start_{first.offset}, step_{first.shape->size} {
    const bool is_store = op.opcode == shader::op_store_matrix;
    const auto& type = module.type(is_store ? writer.type_of(op.words[1]) : op.type).operands;
    const uint32_t layout = module.constant(op.words.at(is_store ? 2 : 1)).value();
    if (layout > 1 || first.index == 0 || step_ == 0) {
        throw Unfollowed{"moves a cooperative matrix in a way that the trace does not know"};
    }
    // The type has its component, its scope, its rows and its columns. Layout 0 is by rows.
    lines_ = module.constant(type.at(3 + layout)).value();
    const auto line_size = static_cast<uint32_t>(module.constant(type.at(4 - layout)).value() *
                                                 module.size_of(type.at(1)));
    in_a_line_ = (line_size + step_ - 1) / step_;
    element_size = std::min(step_, line_size);
    stride_ = writer.compute(SpvOpBitcast, {op.words.at(is_store ? 3 : 2)});
}

Id Footprint::span() {
    return writer_.compute(SpvOpIAdd,
                           {writer_.compute(SpvOpIMul, {stride_, writer_.number(lines_ - 1)}),
                            writer_.number(in_a_line_ - 1)});
}

void Footprint::for_each_own(const std::function<void(Id, Id)>& visit) {
    writer_.require(SpvCapabilityGroupNonUniform);
    const Id lane = writer_.built_in(SpvBuiltInSubgroupLocalInvocationId, 1);
    const Id count = writer_.number(lines_ * in_a_line_);
    const Id width = writer_.number(in_a_line_);
    writer_.repeat(count, writer_.built_in(SpvBuiltInSubgroupSize, 1), [&](Id round) {
        const Id which = writer_.compute(SpvOpIAdd, {round, lane});
        const Id line = writer_.compute(SpvOpUDiv, {which, width});
        const Id elements =
            writer_.compute(SpvOpIAdd, {writer_.compute(SpvOpIMul, {line, stride_}),
                                        writer_.compute(SpvOpUMod, {which, width})});
        const Id bytes = writer_.compute(SpvOpIMul, {elements, writer_.number(step_)});
        visit(writer_.compute(SpvOpIAdd, {start_, bytes}),
              writer_.test(SpvOpULessThan, {which, count}));
    });
}

} // namespace inspector::trace
