#include "tools/inspector/rewrite/needs.hpp"

#include <algorithm>
#include <utility>

namespace inspector::trace {
namespace {

// Each number of the result comes from the same number of each operand.
bool is_by_component(SpvOp opcode) {
    return (opcode >= SpvOpConvertFToU && opcode <= SpvOpFConvert) || opcode == SpvOpBitcast ||
           (opcode >= SpvOpSNegate && opcode <= SpvOpVectorTimesScalar);
}

struct PartLister {
    const std::vector<Need>* mask; // Null if everything is needed.
    std::size_t next = 0;
    std::vector<Part> parts;

    void add(uint32_t offset, uint32_t size, Need need) {
        if (!parts.empty() && parts.back().need == need &&
            parts.back().offset + parts.back().size == offset) {
            parts.back().size += size;
        } else if (need != Need::none) {
            parts.push_back({offset, size, need});
        }
    }

    // Nobody knows which elements of an array are used, so none counts as computed with.
    // NOLINTNEXTLINE(misc-no-recursion): types nest.
    void list(const Shape& shape, uint32_t offset, Need most) {
        if (shape.kind == Shape::scalar) {
            add(offset, shape.size, mask != nullptr ? std::min(mask->at(next++), most) : most);
        }
        for (const Member& member : shape.members) {
            list(*member.shape, offset + member.offset, most);
        }
        const std::size_t first = next;
        for (uint32_t i = 0; i < shape.count; ++i) {
            const bool is_array = shape.kind == Shape::array;
            next = is_array ? first : next;
            list(*shape.element, offset + i * shape.stride, is_array ? Need::copied : most);
        }
    }
};

} // namespace

Needs::Needs(const Code& code, const shader::Module& module) : module_{module} {
    for (const Op& op : code.ops) {
        if (op.type != 0) {
            types_[op.id] = op.type;
            note_pointer(op);
        }
    }
    while (std::exchange(has_changed_, false)) {
        for (auto at = code.ops.rbegin(); at->opcode != SpvOpFunction; ++at) {
            follow(*at);
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): types nest.
std::size_t Needs::width(Id type) {
    if (widths_.contains(type) || !module_.has_type(type)) {
        return widths_.try_emplace(type, 1).first->second;
    }
    const auto& [opcode, words] = module_.type(type);
    std::size_t sum = 1;
    if (opcode == SpvOpTypeVector || opcode == SpvOpTypeMatrix) {
        sum = words[2] * width(words[1]);
    } else if (opcode == SpvOpTypeArray) {
        sum = width(words[1]);
    } else if (opcode == SpvOpTypeStruct) {
        sum = 0;
        for (const Id member : std::span{words}.subspan(1)) {
            sum += width(member);
        }
    }
    return widths_[type] = sum;
}

Needs::Slice Needs::narrow(Slice slice, uint32_t index) {
    if (!module_.has_type(slice.type)) {
        return slice;
    }
    const auto& [opcode, words] = module_.type(slice.type);
    const bool is_struct = opcode == SpvOpTypeStruct;
    slice.is_in_an_array |= opcode == SpvOpTypeArray;
    slice.type = words.at(is_struct ? 1 + index : 1);
    for (uint32_t i = 0; is_struct && i < index; ++i) {
        slice.first += width(words[1 + i]);
    }
    if (opcode == SpvOpTypeVector || opcode == SpvOpTypeMatrix) {
        slice.first += std::min(index, words[2] - 1) * width(slice.type);
    }
    return slice;
}

Needs::Slice Needs::slice_of(Id value, std::span<const uint32_t> indices) {
    Slice slice{value, types_[value]};
    for (const uint32_t index : indices) {
        slice = narrow(slice, index);
    }
    return slice;
}

Needs::Mask Needs::mask_of(const Slice& slice) {
    Mask mask = masks_[slice.whole];
    mask.resize(slice.first + width(slice.type));
    mask.erase(mask.begin(), mask.begin() + static_cast<std::ptrdiff_t>(slice.first));
    return mask;
}

void Needs::raise(const Slice& slice, const Mask& mask) {
    Mask& known = masks_[slice.whole];
    known.resize(std::max({known.size(), width(types_[slice.whole]), slice.first + mask.size()}));
    for (std::size_t i = 0; i < mask.size(); ++i) {
        if (known[slice.first + i] < mask[i]) {
            known[slice.first + i] = mask[i];
            has_changed_ = true;
        }
    }
}

void Needs::raise(Id value, Need need) {
    const Slice slice = locals_.contains(value) ? locals_[value] : slice_of(value);
    raise(slice, Mask(width(slice.type), need));
}

void Needs::note_pointer(const Op& op) {
    if (op.opcode == SpvOpVariable &&
        (op.words[0] == SpvStorageClassFunction || op.words[0] == SpvStorageClassPrivate)) {
        locals_[op.id] = {op.id, module_.pointee(op.type)};
    }
    const bool is_chain = op.opcode == SpvOpAccessChain || op.opcode == SpvOpInBoundsAccessChain;
    if (!is_chain || !locals_.contains(op.words[0])) {
        return;
    }
    Slice slice = locals_[op.words[0]];
    for (const Id index : std::span{op.words}.subspan(1)) {
        const auto known = module_.constant(index);
        if (!known &&
            (!module_.has_type(slice.type) || module_.type(slice.type).opcode != SpvOpTypeArray)) {
            return; // The chain then counts as a use of all that it starts from.
        }
        slice = narrow(slice, known.value_or(0));
    }
    locals_[op.id] = slice;
}

bool Needs::follow_memory(const Op& op) {
    if (locals_.contains(op.id)) {
        for (std::size_t i = 1; i < op.words.size(); ++i) {
            raise(op.words[i], Need::computed);
        }
    } else if (op.opcode == SpvOpLoad && locals_.contains(op.words[0])) {
        raise(locals_[op.words[0]], mask_of(slice_of(op.id)));
    } else if (op.opcode == SpvOpStore && locals_.contains(op.words[0])) {
        raise(slice_of(op.words[1]), mask_of(locals_[op.words[0]]));
    } else if (op.opcode == SpvOpStore) {
        const Id type = module_.pointee(types_[op.words[0]]);
        const bool may_be_local =
            module_.type(types_[op.words[0]]).operands[1] == SpvStorageClassFunction;
        raise(slice_of(op.words[1]),
              Mask(width(type), may_be_local ? Need::computed : Need::copied));
    } else {
        return false;
    }
    return true;
}

bool Needs::follow_composite(const Op& op) {
    const Words& words = op.words;
    const Mask result = op.type != 0 ? mask_of(slice_of(op.id)) : Mask{};
    if (op.opcode == SpvOpCompositeExtract) {
        raise(slice_of(words[0], std::span{words}.subspan(1)), result);
    } else if (op.opcode == SpvOpCompositeInsert) {
        const Slice replaced = slice_of(op.id, std::span{words}.subspan(2));
        raise(slice_of(words[0]), mask_of(replaced));
        Mask rest = result;
        std::fill_n(rest.data() + replaced.first,
                    replaced.is_in_an_array ? 0 : width(replaced.type), Need::none);
        raise(slice_of(words[1]), rest);
    } else if (op.opcode == SpvOpVectorShuffle) {
        const std::size_t in_first = width(types_[words[0]]);
        for (std::size_t i = 0; i < result.size(); ++i) {
            if (const std::size_t from = words[2 + i]; from != UINT32_MAX) {
                const bool is_first = from < in_first;
                raise({words[is_first ? 0 : 1], 0, is_first ? from : from - in_first}, {result[i]});
            }
        }
    } else if (op.opcode == SpvOpCompositeConstruct) {
        Slice part{op.id};
        for (const Id constituent : words) {
            part.type = types_[constituent];
            raise(slice_of(constituent), mask_of(part));
            part.first = (part.first + width(part.type)) % result.size(); // An array starts again.
        }
    } else {
        return false;
    }
    return true;
}

void Needs::follow(const Op& op) {
    if (follow_memory(op) || follow_composite(op)) {
        return;
    }
    // Which number these pick is not known, so none of them is sure to be computed with.
    if (op.opcode == SpvOpVectorExtractDynamic ||
        (op.opcode == SpvOpAccessChain && locals_.contains(op.words[0]))) {
        for (const Id use : op.uses) {
            raise(use, use == op.words[0] ? Need::copied : Need::computed);
        }
        return;
    }
    const bool copies = op.opcode == SpvOpCopyObject || op.opcode == SpvOpCopyLogical ||
                        op.opcode == SpvOpPhi || op.opcode == SpvOpSelect;
    for (const Id use : op.uses) {
        const bool is_condition = op.opcode == SpvOpSelect && use == op.words[0];
        if ((!copies && !is_by_component(op.opcode)) || is_condition || locals_.contains(use) ||
            width(types_[use]) != width(op.type)) {
            raise(use, Need::computed);
            continue;
        }
        Mask mask = mask_of(slice_of(op.id));
        std::ranges::replace(mask, Need::copied, copies ? Need::copied : Need::computed);
        raise(slice_of(use), mask);
    }
}

bool Needs::is_used(Id value) const {
    const auto found = masks_.find(value);
    return found != masks_.end() &&
           std::ranges::any_of(found->second, [](Need need) { return need != Need::none; });
}

std::vector<Part> Needs::parts_of(Id value, const Shape& shape) const {
    if (value != 0 && !is_used(value)) {
        return {};
    }
    PartLister lister{value != 0 ? &masks_.at(value) : nullptr};
    lister.list(shape, 0, Need::computed);
    return lister.parts;
}

} // namespace inspector::trace
