#include "tools/inspector/rewrite/writer.hpp"

#include <algorithm>

namespace inspector::trace {
namespace {

bool is_debug(const Op& op) {
    return op.opcode == SpvOpName || op.opcode == SpvOpMemberName || op.opcode == SpvOpLine ||
           op.opcode == SpvOpNoLine || op.opcode == SpvOpModuleProcessed;
}

} // namespace

Writer::Writer(const Code& code) : code_{code.version, code.bound} {
    const auto function = std::ranges::find(code.ops, SpvOpFunction, &Op::opcode);
    std::remove_copy_if(code.ops.begin(), function, std::back_inserter(code_.ops), is_debug);
    original_.assign(function, code.ops.end());
    for (const Op& op : code_.ops) {
        declared_.try_emplace({op.opcode, op.type, op.words}, op.id);
    }
    for (const Op& op : code.ops) {
        types_[op.id] = op.type;
    }
}

Id Writer::declare(SpvOp opcode, Id type, const Words& words) {
    Id& id = declared_[{opcode, type, words}];
    return id != 0 ? id : id = declare_new(opcode, type, words);
}

Id Writer::declare_new(SpvOp opcode, Id type, const Words& words) {
    types_[code_.bound] = type;
    return code_.ops.emplace_back(Op{opcode, type, new_id(), words}).id;
}

void Writer::decorate(SpvOp opcode, const Words& words) {
    code_.ops.insert(code_.end_of_decorations(), {opcode, 0, 0, words});
}

void Writer::require(SpvCapability capability) {
    if (declared_.try_emplace({SpvOpCapability, 0, {capability}}).second) {
        code_.ops.insert(code_.ops.begin(), {SpvOpCapability, 0, 0, {capability}});
    }
}

void Writer::use_addresses() {
    require(SpvCapabilityPhysicalStorageBufferAddresses);
    code_.ops.insert(
        std::ranges::find_if(code_.ops, [](const Op& op) { return op.opcode != SpvOpCapability; }),
        {SpvOpExtension, 0, 0, words_of("SPV_KHR_physical_storage_buffer")});
    std::ranges::find(code_.ops, SpvOpMemoryModel, &Op::opcode)->words[0] =
        SpvAddressingModelPhysicalStorageBuffer64;
}

Id Writer::built_in(SpvBuiltIn which, uint32_t count) {
    const Id wanted = count == 1 ? uint_type() : vector_type(count);
    const auto decoration = std::ranges::find_if(code_.ops, [&](const Op& op) {
        return op.opcode == SpvOpDecorate && op.words[1] == SpvDecorationBuiltIn &&
               op.words[2] == which;
    });
    Id variable = decoration != code_.ops.end() ? decoration->words[0] : 0;
    if (variable == 0) {
        const Id pointer = declare(SpvOpTypePointer, 0, {SpvStorageClassInput, wanted});
        variable = declare_new(SpvOpVariable, pointer, {SpvStorageClassInput});
        decorate(SpvOpDecorate, {variable, SpvDecorationBuiltIn, which});
    }
    Op& entry_point = *std::ranges::find(code_.ops, SpvOpEntryPoint, &Op::opcode);
    if (std::ranges::count(entry_point.uses, variable) == 0) {
        entry_point.uses.push_back(variable);
        entry_point.words.push_back(variable);
    }
    const Id type = std::ranges::find(code_.ops, type_of(variable), &Op::id)->words[1];
    const Id value = emit(SpvOpLoad, type, {variable});
    return type == wanted ? value : emit(SpvOpBitcast, wanted, {value});
}

void Writer::put(const Op& op) {
    if (op.opcode == SpvOpLabel) {
        last_blocks_[op.id] = original_block_ = op.id;
    } else if (op.opcode == SpvOpPhi) {
        phis_.push_back(body_.size());
    }
    if (!is_debug(op)) {
        types_[op.id] = op.type;
        body_.push_back(op);
    }
}

Id Writer::emit(SpvOp opcode, Id type, const Words& words) {
    const Id id = type != 0 ? new_id() : 0;
    put({opcode, type, id, words});
    return id;
}

void Writer::start_block(Id label) {
    body_.push_back({SpvOpLabel, 0, label});
    last_blocks_[original_block_] = label;
}

void Writer::when(Id condition, const std::function<void()>& body) {
    const Id then = new_id();
    const Id after = new_id();
    emit(SpvOpSelectionMerge, 0, {after, SpvSelectionControlMaskNone});
    emit(SpvOpBranchConditional, 0, {condition, then, after});
    start_block(then);
    body();
    emit(SpvOpBranch, 0, {after});
    start_block(after);
}

void Writer::repeat(Id limit, Id step, const std::function<void(Id)>& body) {
    fold(limit, step, number(0), [&](Id counter, Id unused) {
        body(counter);
        return unused;
    });
}

Id Writer::fold(Id limit, Id step, Id first, const std::function<Id(Id, Id)>& body) {
    const Id before = last_blocks_[original_block_];
    const Id header = new_id();
    const Id inside = new_id();
    const Id onwards = new_id();
    const Id after = new_id();
    const Id counter = new_id();
    const Id next = new_id();
    const Id so_far = new_id();
    const Id made = new_id();
    emit(SpvOpBranch, 0, {header});
    start_block(header);
    body_.push_back({SpvOpPhi, uint_type(), counter, {number(0), before, next, onwards}});
    body_.push_back({SpvOpPhi, uint_type(), so_far, {first, before, made, onwards}});
    const Id goes_on = test(SpvOpULessThan, {counter, limit});
    emit(SpvOpLoopMerge, 0, {after, onwards, SpvLoopControlDontUnrollMask});
    emit(SpvOpBranchConditional, 0, {goes_on, inside, after});
    start_block(inside);
    put({SpvOpCopyObject, uint_type(), made, {body(counter, so_far)}});
    emit(SpvOpBranch, 0, {onwards});
    start_block(onwards);
    put({SpvOpIAdd, uint_type(), next, {counter, step}});
    emit(SpvOpBranch, 0, {header});
    start_block(after);
    return so_far;
}

// There is no null constant of an address, or of a struct that holds one.
Id Writer::zero_of(Id type) { // NOLINT(misc-no-recursion): types nest.
    const Op declared = *std::ranges::find(code_.ops, type, &Op::id);
    if (declared.opcode == SpvOpTypePointer) {
        return emit(SpvOpBitcast, type, {declare(SpvOpConstantNull, vector_type(2), {})});
    }
    if (declared.opcode != SpvOpTypeStruct) {
        return declare(SpvOpConstantNull, type, {});
    }
    Words members = declared.words;
    for (Id& member : members) {
        member = zero_of(member);
    }
    return emit(SpvOpCompositeConstruct, type, members);
}

void Writer::put_if(Id condition, Op op) {
    const Id result = op.id;
    const Id zero = result != 0 ? zero_of(op.type) : 0;
    const Id skipping = last_blocks_[original_block_];
    Id running = 0;
    op.id = result != 0 ? new_id() : 0;
    when(condition, [&] {
        running = last_blocks_[original_block_];
        put(op);
    });
    if (result != 0) {
        body_.push_back({SpvOpPhi, op.type, result, {op.id, running, zero, skipping}});
    }
}

Code Writer::finish() {
    for (const std::size_t phi : phis_) {
        Words& words = body_[phi].words;
        for (std::size_t i = 1; i < words.size(); i += 2) {
            words[i] = last_blocks_.at(words[i]);
        }
    }
    code_.ops.insert(code_.ops.end(), body_.begin(), body_.end());
    return std::move(code_);
}

} // namespace inspector::trace
