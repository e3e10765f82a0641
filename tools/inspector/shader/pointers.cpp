#include "tools/inspector/shader/pointers.hpp"

#include <utility>

namespace inspector::shader {
namespace {

// OpAtomicFMinEXT, OpAtomicFMaxEXT and OpAtomicFAddEXT are far from the rest.
bool is_atomic_update(SpvOp opcode) {
    return (opcode > SpvOpAtomicExchange && opcode <= SpvOpAtomicXor) ||
           opcode == SpvOpAtomicFMinEXT || opcode == SpvOpAtomicFMaxEXT ||
           opcode == SpvOpAtomicFAddEXT;
}

// Core instructions that may take a pointer somewhere new, and all that extensions add.
bool may_carry_off_a_pointer(SpvOp opcode) {
    constexpr uint32_t first_extension = 4096;
    return opcode == SpvOpPtrAccessChain || opcode == SpvOpInBoundsPtrAccessChain ||
           opcode == SpvOpCopyMemorySized || opcode == SpvOpSelect || opcode == SpvOpPhi ||
           opcode == SpvOpReturnValue || opcode >= first_extension;
}

} // namespace

void Pointers::declare(uint32_t id, uint32_t pointer_type, uint32_t storage) {
    Pointer pointer{.variable = id, .type = module_.pointee(pointer_type)};
    pointer.element = pointer.offset = values_.constant(0);
    locals_.erase(id);
    const auto binding = module_.decoration(id, SpvDecorationBinding);
    if (const auto built_in = module_.decoration(id, SpvDecorationBuiltIn)) {
        for (uint32_t i = 0; i < 4; ++i) {
            const bool is_vector = module_.is_vector(pointer.type);
            locals_[id].value[i] = values_.term({Term::built_in, is_vector ? i : 0, *built_in});
        }
    } else if (binding || storage == SpvStorageClassPushConstant) {
        const SpvOp outer = module_.type(pointer.type).opcode;
        pointer.awaits_element = outer == SpvOpTypeArray || outer == SpvOpTypeRuntimeArray;
        const uint32_t type =
            pointer.awaits_element ? module_.type(pointer.type).operands.at(1) : pointer.type;
        const uint32_t inner = module_.type(type).opcode == SpvOpTypeSampledImage
                                   ? module_.type(type).operands.at(1)
                                   : type;
        const auto& [opcode, words] = module_.type(inner);
        const bool is_image =
            opcode == SpvOpTypeImage && words.at(2) <= SpvDim3D && words.at(5) == 0; // One sample.
        const bool is_texels =
            is_image || (opcode == SpvOpTypeImage && words.at(2) == SpvDimBuffer);
        if (opcode == SpvOpTypeSampler) {
            return;
        }
        if (opcode != SpvOpTypeStruct && !is_texels) {
            images_.insert(id);
            return;
        }
        pointer.resource = formulas_.resources.size();
        formulas_.resources.push_back(
            {.set = module_.decoration(id, SpvDecorationDescriptorSet).value_or(0),
             .binding = binding.value_or(0),
             .name = module_.name(module_.name(type).empty() ? id : type),
             .is_pushed = !binding,
             .is_texels = is_texels,
             .is_image = is_image,
             .image_format = is_texels ? words.at(7) : 0});
    } else if (storage != SpvStorageClassFunction && storage != SpvStorageClassPrivate) {
        return; // Other invocations change it.
    }
    pointers_[id] = pointer;
}

void Pointers::step_into(Pointer& pointer, Formula index) {
    if (!pointer.resource) {
        pointer.offset = !pointer.is_part && module_.is_vector(pointer.type) ? index : 0;
        pointer.is_part = true;
        return;
    }
    const auto& [opcode, words] = module_.type(pointer.type);
    const auto advance = [&](Formula count, uint64_t stride) {
        const Formula bytes =
            values_.operation(SpvOpIMul, count, values_.constant(static_cast<int64_t>(stride)));
        pointer.offset = values_.operation(SpvOpIAdd, pointer.offset, bytes);
    };
    if (std::exchange(pointer.awaits_element, false)) {
        pointer.element = index;
    } else if (opcode == SpvOpTypeStruct) {
        const auto member = static_cast<uint32_t>(values_.constant_in(index).value_or(0));
        advance(values_.constant(1),
                module_.decoration(pointer.type, SpvDecorationOffset, member).value_or(0));
        pointer.member =
            pointer.member.empty() ? module_.name(pointer.type, member) : pointer.member;
        pointer.type = words.at(std::size_t{member} + 1);
        return;
    } else if (opcode == SpvOpTypeVector) {
        advance(index, module_.size_of(words.at(1)));
    } else if (opcode == SpvOpTypeArray || opcode == SpvOpTypeRuntimeArray) {
        advance(index, module_.decoration(pointer.type, SpvDecorationArrayStride).value_or(0));
    } else {
        return; // A part of a matrix counts as the matrix.
    }
    pointer.type = words.at(1);
}

void Pointers::touch(const Pointer& pointer, bool is_write) {
    if (!pointer.resource) {
        return;
    }
    Resource& resource = formulas_.resources[*pointer.resource];
    resource.is_written |= is_write;
    formulas_.sites.push_back({*pointer.resource, pointer.element, pointer.offset,
                               resource.is_texels ? 1 : module_.size_of(pointer.type), is_reached_,
                               is_write, pointer.member});
}

void Pointers::load(uint32_t id, const Pointer& from) {
    if (!from.resource) {
        const Value held = locals_.contains(from.variable) ? locals_[from.variable].value : Value{};
        const auto part = values_.constant_in(from.offset).value_or(-1);
        values_[id] = !from.is_part           ? held
                      : part >= 0 && part < 4 ? scalar(held.at(static_cast<std::size_t>(part)))
                                              : Value{};
        return;
    }
    if (formulas_.resources[*from.resource].is_texels) {
        pointers_[id] = from; // That loads only the handle.
        return;
    }
    touch(from, false);
    const bool is_vector = module_.is_vector(from.type);
    const uint32_t part = is_vector ? module_.type(from.type).operands.at(1) : from.type;
    const SpvOp kind = module_.type(part).opcode;
    if ((kind == SpvOpTypeInt || kind == SpvOpTypeFloat) && module_.size_of(part) == 4 &&
        values_.constant_in(from.element) == 0) {
        for (uint32_t i = 0; i < 4; ++i) {
            const Formula offset =
                values_.operation(SpvOpIAdd, from.offset, values_.constant(is_vector ? 4 * i : 0));
            values_[id][i] = values_.term({Term::word, *from.resource, offset});
        }
    }
}

void Pointers::store(const Pointer& to, const Value& value) {
    touch(to, true);
    if (to.resource) {
        return;
    }
    const auto [entry, is_first] = locals_.try_emplace(to.variable);
    Local& local = entry->second;
    Value next = value;
    if (to.is_part) {
        const auto part = values_.constant_in(to.offset).value_or(-1);
        next = part >= 0 && part < 4 ? local.value : Value{};
        if (part >= 0 && part < 4) {
            next.at(static_cast<std::size_t>(part)) = value[0];
        }
    }
    // From another block, the store may or may not have happened by the time of a later load.
    const bool replaces = is_first || local.block == block_;
    local = {replaces ? next : values_.either(local.value, next), replaces ? block_ : 0};
}

void Pointers::follow_texels(const vkw::Instruction& instruction) {
    const auto& [opcode, words] = instruction;
    const std::size_t image = opcode == SpvOpImageWrite ? 0 : 2;
    if (!pointers_.contains(words.at(image))) {
        return;
    }
    Pointer texel = pointers_[words[image]];
    const bool is_image = texel.resource && formulas_.resources[*texel.resource].is_image;
    if (opcode == SpvOpImageQuerySize) {
        values_[words[1]] =
            is_image ? Value{} : scalar(values_.term({Term::bytes, texel.resource.value_or(0)}));
        return;
    }
    if (is_image && opcode == SpvOpImageFetch) {
        formulas_.resources[*texel.resource].is_fetched = true;
    }
    texel.offset = is_image ? values_.constant(0) : values_[words.at(image + 1)][0];
    if (opcode == SpvOpImageTexelPointer) {
        pointers_[words[1]] = texel;
    } else {
        touch(texel, opcode == SpvOpImageWrite);
    }
}

void Pointers::measure_array(const std::vector<uint32_t>& words) {
    const auto found = pointers_.find(words.at(2));
    if (found == pointers_.end() || values_.constant_in(found->second.element) != 0) {
        return;
    }
    Pointer array = found->second;
    step_into(array, values_.constant(words.at(3)));
    const Formula all = values_.term({Term::bytes, array.resource.value_or(0)});
    const Formula stride =
        values_.constant(module_.decoration(array.type, SpvDecorationArrayStride).value_or(0));
    values_[words[1]] = scalar(
        values_.operation(SpvOpUDiv, values_.operation(SpvOpISub, all, array.offset), stride));
}

void Pointers::note_escapes(std::span<const uint32_t> operands) {
    for (const uint32_t operand : operands) {
        const auto found = pointers_.find(operand);
        if (found == pointers_.end()) {
            continue;
        }
        if (const auto resource = found->second.resource) {
            formulas_.resources[*resource].escapes = true;
        } else if (!module_.decoration(found->second.variable, SpvDecorationBuiltIn)) {
            locals_[found->second.variable] = {};
        }
    }
}

void Pointers::follow(const vkw::Instruction& instruction, uint32_t block, Formula is_reached) {
    const auto& [opcode, words] = instruction;
    block_ = block;
    is_reached_ = is_reached;
    const auto at = [&, &words = words](std::size_t operand) -> std::optional<Pointer> {
        formulas_.uses_images |= images_.contains(words.at(operand));
        const auto found = pointers_.find(words[operand]);
        return found != pointers_.end() ? std::optional{found->second} : std::nullopt;
    };
    const auto touch_at = [&](std::size_t operand, bool is_write) {
        if (const auto pointer = at(operand)) {
            touch(*pointer, is_write);
        }
    };
    if (opcode == SpvOpVariable) {
        declare(words.at(1), words[0], words.at(2));
        if (words.size() > 3 && pointers_.contains(words[1])) {
            store(pointers_[words[1]], values_[words[3]]);
        }
    } else if (opcode == SpvOpAccessChain || opcode == SpvOpInBoundsAccessChain) {
        if (auto pointer = at(2)) {
            for (std::size_t i = 3; i < words.size(); ++i) {
                step_into(*pointer, values_[words[i]][0]);
            }
            pointers_[words[1]] = *pointer;
        }
    } else if (opcode == SpvOpCopyObject || opcode == SpvOpImage || opcode == SpvOpSampledImage) {
        pass(words.at(2), words[1]);
    } else if (opcode == SpvOpLoad) {
        if (const auto pointer = at(2)) {
            load(words[1], *pointer);
        }
    } else if (opcode == SpvOpStore || opcode == SpvOpCopyMemory) {
        if (opcode == SpvOpCopyMemory) {
            touch_at(1, false);
        } else {
            note_escapes({&words.at(1), 1});
        }
        if (const auto pointer = at(0)) {
            store(*pointer, values_[words[1]]);
        }
    } else if (opcode == SpvOpAtomicLoad || opcode == SpvOpAtomicExchange) {
        touch_at(2, opcode == SpvOpAtomicExchange);
    } else if (opcode == SpvOpAtomicStore) {
        touch_at(0, true);
    } else if (is_atomic_update(opcode)) {
        touch_at(2, false);
        touch_at(2, true);
    } else if ((opcode >= SpvOpImageSampleImplicitLod && opcode <= SpvOpImageWrite) ||
               opcode == SpvOpImageTexelPointer || opcode == SpvOpImageQuerySize) {
        at(opcode == SpvOpImageWrite ? 0 : 2);
        follow_texels(instruction);
    } else if (opcode == op_load_matrix || opcode == op_store_matrix) {
        if (auto pointer = at(opcode == op_load_matrix ? 2 : 0)) {
            pointer->offset = Value{}[0]; // Only the trace knows how far it reaches.
            touch(*pointer, opcode == op_store_matrix);
        }
    } else if (opcode == SpvOpArrayLength) {
        measure_array(words);
    } else if (opcode == SpvOpExtInst && module_.is_glsl_library(words.at(2)) && words.size() > 4) {
        note_escapes(std::span{words}.subspan(4)); // modf and frexp store through a pointer.
    } else if (may_carry_off_a_pointer(opcode)) {
        note_escapes(words);
    }
}

void Pointers::pass(uint32_t argument, uint32_t parameter) {
    formulas_.uses_images |= images_.contains(argument);
    if (const auto found = pointers_.find(argument); found != pointers_.end()) {
        pointers_[parameter] = found->second;
    } else {
        pointers_.erase(parameter);
    }
}

Value* Pointers::held_by(uint32_t pointer) {
    const auto found = pointers_.find(pointer);
    if (found == pointers_.end() || !locals_.contains(found->second.variable)) {
        return nullptr;
    }
    return &locals_[found->second.variable].value;
}

} // namespace inspector::shader
