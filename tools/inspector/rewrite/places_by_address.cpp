// The part of Places that starts from a buffer device address, and not from a variable.

#include "tools/inspector/report.hpp"
#include "tools/inspector/rewrite/places.hpp"

#include <algorithm>

namespace inspector::trace {
namespace {

// What a load or a store promises of its address. 0 for nothing.
uint32_t promised_alignment(const Op& op) {
    const std::size_t mask = op.opcode == SpvOpLoad ? 1 : 2;
    const bool may_promise = op.opcode == SpvOpLoad || op.opcode == SpvOpStore;
    return may_promise && mask + 1 < op.words.size() &&
                   (op.words[mask] & SpvMemoryAccessAlignedMask) != 0
               ? op.words[mask + 1]
               : 0;
}

} // namespace

bool Places::is_address(Id pointer) const {
    const auto& type = module_.type(writer_.type_of(pointer));
    return type.opcode == SpvOpTypePointer &&
           type.operands.at(1) == SpvStorageClassPhysicalStorageBuffer;
}

// It is looked up at each use, since one use need not come before another.
Place Places::at_address(Id pointer) {
    const Id type = module_.pointee(writer_.type_of(pointer));
    const auto named = pointer_names_.find(pointer);
    std::string name = tame(named != pointer_names_.end() ? named->second : module_.name(type));
    name = name.empty() ? "pointer" : name;
    const SharedShape shape = shape_of(module_, type);
    const auto known = std::ranges::find_if(plan_.variables, [&](const Variable& each) {
        return each.is_pointer && each.name == name;
    });
    const auto number = static_cast<uint32_t>(known - plan_.variables.begin());
    if (known == plan_.variables.end()) {
        plan_.variables.push_back(
            {.space = Space::buffer, .name = name, .shape = shape, .is_pointer = true});
    }
    return {.variable = number,
            .shape = shape,
            .path = name,
            .offset = writer_.number(0),
            .root = locate(writer_, table_, pointer, search_)};
}

// How many whole elements lie between an array's start and the end of its buffer.
Id Places::length_in_room(const Place& array) {
    const Id first_ends =
        writer_.compute(SpvOpIAdd, {array.offset, writer_.number(array.shape->element->size)});
    const Id others =
        writer_.compute(SpvOpUDiv, {writer_.compute(SpvOpISub, {array.root.room, first_ends}),
                                    writer_.number(std::max(array.shape->stride, 1U))});
    return writer_.compute(
        SpvOpSelect, {writer_.test(SpvOpULessThanEqual, {first_ends, array.root.room}),
                      writer_.compute(SpvOpIAdd, {others, writer_.number(1)}), writer_.number(0)});
}

Id Places::tamed(Id address, Id passes) {
    const Id pair = writer_.vector_type(2);
    const Id both = writer_.emit(SpvOpCompositeConstruct,
                                 writer_.declare(SpvOpTypeVector, 0, {writer_.bool_type(), 2}),
                                 {passes, passes});
    const Id chosen = writer_.emit(SpvOpSelect, pair,
                                   {both, writer_.emit(SpvOpBitcast, pair, {address}),
                                    writer_.emit(SpvOpBitcast, pair, {table_})});
    return writer_.emit(SpvOpBitcast, writer_.type_of(address), {chosen});
}

Place Places::through_address(const Op& op, Id pointer) {
    const Place* const found = find(pointer);
    Place place = found != nullptr ? *found : at_address(pointer);
    // The last test that fails is the one reported, and an index says more than these do.
    const Id end = writer_.compute(SpvOpIAdd, {place.offset, writer_.number(place.shape->size)});
    place.tests.insert(place.tests.begin(),
                       {writer_.test(SpvOpULessThanEqual, {end, place.root.room}), end,
                        place.root.room, fits_its_buffer});
    // Some versions of glslang promise a vector's alignment for each of its components.
    if (const uint32_t alignment = promised_alignment(op); alignment > 1 && !place.is_component) {
        const Id excess =
            writer_.compute(SpvOpUMod, {writer_.compute(SpvOpIAdd, {place.root.low, place.offset}),
                                        writer_.number(alignment)});
        place.tests.insert(place.tests.begin(),
                           {writer_.test(SpvOpIEqual, {excess, writer_.number(0)}), excess,
                            writer_.number(alignment), is_aligned});
    }
    place.offset = writer_.compute(SpvOpIAdd, {place.root.offset, place.offset});
    place.element = place.root.entry;
    return place;
}

} // namespace inspector::trace
