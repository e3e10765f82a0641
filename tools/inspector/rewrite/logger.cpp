#include "tools/inspector/rewrite/logger.hpp"

#include <cstddef>

namespace inspector::trace {
namespace {

Id pointer_to(Writer& writer, Id type) {
    return writer.declare(SpvOpTypePointer, 0, {SpvStorageClassPhysicalStorageBuffer, type});
}

} // namespace

Logger::Logger(Writer& writer, const Plan& plan, const Addresses& addresses, SpvScope whole_device)
    : writer_{writer}, scope_{writer.number(whole_device)} {
    writer.use_addresses();
    has_room_ = writer.emit(
        SpvOpVariable,
        writer.declare(SpvOpTypePointer, 0, {SpvStorageClassFunction, writer.bool_type()}),
        {SpvStorageClassFunction});
    control_ = array_at(addresses.control, writer.uint_type(), sizeof(uint32_t));
    records_ = array_at(addresses.records, writer.vector_type(4), sizeof(Record));
    const Id launches = array_at(addresses.launches, writer.vector_type(4), sizeof(Launch));

    const Id counts = writer.built_in(SpvBuiltInNumWorkgroups, 3);
    const Id place = writer.built_in(SpvBuiltInWorkgroupId, 3);
    const auto axis = [&](Id vector, uint32_t which) {
        return writer.compute(SpvOpCompositeExtract, {vector, which});
    };
    const auto times_plus = [&](Id a, Id b, Id c) {
        return writer.compute(SpvOpIAdd, {writer.compute(SpvOpIMul, {a, b}), c});
    };
    const Id row = times_plus(axis(place, 2), axis(counts, 1), axis(place, 1));
    const Id group = writer.compute(SpvOpISub, {times_plus(row, axis(counts, 0), axis(place, 0)),
                                                load_control(offsetof(Control, first_group))});
    invocation_ = times_plus(group, writer.number(plan.invocations_in_a_group()),
                             writer.built_in(SpvBuiltInLocalInvocationIndex, 1));

    // So that the count cannot wrap round, however many invocations come after the room is gone.
    const Id so_far = load_control(offsetof(Control, records));
    writer.emit(
        SpvOpStore, 0,
        {has_room_, writer.test(SpvOpULessThanEqual, {so_far, writer.number(most_records)})});
    writer.when(writer.test(SpvOpIEqual, {invocation_, writer.number(0)}), [&] {
        append(offsetof(Control, launches), launches, most_launches,
               {load_control(offsetof(Control, first_record)),
                load_control(offsetof(Control, serial)), axis(counts, 0), axis(counts, 1)});
    });
}

Id Logger::array_at(uint64_t address, Id element_type, uint32_t stride) {
    const Id array = writer_.declare_new(SpvOpTypeRuntimeArray, 0, {element_type});
    const Id block = writer_.declare_new(SpvOpTypeStruct, 0, {array});
    writer_.decorate(SpvOpDecorate, {array, SpvDecorationArrayStride, stride});
    writer_.decorate(SpvOpDecorate, {block, SpvDecorationBlock});
    writer_.decorate(SpvOpMemberDecorate, {block, 0, SpvDecorationOffset, 0});
    // Two halves, since the device need not have 64-bit integers.
    const Id halves = writer_.declare(SpvOpConstantComposite, writer_.vector_type(2),
                                      {writer_.number(static_cast<uint32_t>(address)),
                                       writer_.number(static_cast<uint32_t>(address >> 32))});
    return writer_.emit(SpvOpBitcast, pointer_to(writer_, block), {halves});
}

Id Logger::control_word(std::size_t offset) {
    return writer_.emit(
        SpvOpAccessChain, pointer_to(writer_, writer_.uint_type()),
        {control_, writer_.number(0), writer_.number(static_cast<uint32_t>(offset / 4))});
}

Id Logger::load_control(std::size_t offset) {
    return writer_.compute(SpvOpLoad, {control_word(offset), SpvMemoryAccessAlignedMask, 4});
}

// Returns whether there was room.
Id Logger::append(std::size_t counter, Id array, uint32_t room, const Words& values) {
    const Id zero = writer_.number(0);
    const Id time =
        writer_.compute(SpvOpAtomicIAdd, {control_word(counter), scope_, zero, writer_.number(1)});
    const Id fits = writer_.test(SpvOpULessThan, {time, writer_.number(room)});
    const Id slot = writer_.compute(SpvOpSelect, {fits, time, writer_.number(room)});
    const Id type = writer_.vector_type(4);
    writer_.emit(SpvOpStore, 0,
                 {writer_.emit(SpvOpAccessChain, pointer_to(writer_, type), {array, zero, slot}),
                  writer_.emit(SpvOpCompositeConstruct, type, values), SpvMemoryAccessAlignedMask,
                  sizeof(Record)});
    return fits;
}

void Logger::log(Id site, Id offset, Id element, Id wanted) {
    const Id has_room = writer_.test(SpvOpLoad, {has_room_});
    writer_.when(wanted != 0 ? writer_.test(SpvOpLogicalAnd, {wanted, has_room}) : has_room, [&] {
        const Id fits = append(offsetof(Control, records), records_, most_records,
                               {invocation_, site, offset, element});
        writer_.emit(SpvOpStore, 0, {has_room_, fits});
    });
}

} // namespace inspector::trace
