#include "tools/inspector/rewrite/lookup.hpp"

#include "tools/inspector/rewrite/record.hpp"

#include <bit>

namespace inspector::trace {

Located locate(Writer& writer, Id table, Id pointer, Search search) {
    const auto part = [&](Id vector, uint32_t which) {
        return writer.compute(SpvOpCompositeExtract, {vector, which});
    };
    // An Extent is read as two pairs.
    const auto pair_of = [&](Id entry, uint32_t which) {
        const Id type = writer.vector_type(2);
        const Id twice = writer.compute(SpvOpIAdd, {entry, entry});
        const Id place = writer.emit(
            SpvOpAccessChain,
            writer.declare(SpvOpTypePointer, 0, {SpvStorageClassPhysicalStorageBuffer, type}),
            {table, writer.number(0), writer.compute(SpvOpIAdd, {twice, writer.number(which)})});
        const Id pair = writer.emit(SpvOpLoad, type, {place, SpvMemoryAccessAlignedMask, 8});
        return std::pair{part(pair, 0), part(pair, 1)};
    };
    const Id address = writer.emit(SpvOpBitcast, writer.vector_type(2), {pointer});
    const Id low = part(address, 0);
    const Id high = part(address, 1);

    const auto narrow = [&](Id turn, Id so_far) {
        const Id step =
            writer.compute(SpvOpShiftRightLogical, {writer.number(table_size / 2), turn});
        const Id next = writer.compute(SpvOpIAdd, {so_far, step});
        const auto [its_low, its_high] = pair_of(next, 0);
        const Id starts_by_then =
            writer.test(SpvOpSelect, {writer.test(SpvOpIEqual, {its_high, high}),
                                      writer.test(SpvOpULessThanEqual, {its_low, low}),
                                      writer.test(SpvOpULessThan, {its_high, high})});
        return writer.compute(SpvOpSelect, {starts_by_then, next, so_far});
    };
    constexpr uint32_t turns = std::countr_zero(table_size);
    Id entry = writer.number(0);
    if (search == Search::looped) {
        entry = writer.fold(writer.number(turns), writer.number(1), entry, narrow);
    } else {
        for (uint32_t turn = 0; turn < turns; ++turn) {
            entry = narrow(writer.number(turn), entry);
        }
    }
    const auto [its_low, its_high] = pair_of(entry, 0);
    const auto [size, room_outside] = pair_of(entry, 1);
    const Id offset = writer.compute(SpvOpISub, {low, its_low});
    const Id borrow = writer.compute(SpvOpSelect, {writer.test(SpvOpULessThan, {low, its_low}),
                                                   writer.number(1), writer.number(0)});
    const Id is_near =
        writer.test(SpvOpIEqual, {writer.compute(SpvOpISub, {high, its_high}), borrow});
    const Id is_inside =
        writer.test(SpvOpLogicalAnd, {is_near, writer.test(SpvOpULessThan, {offset, size})});
    return {entry, offset,
            writer.compute(SpvOpSelect,
                           {is_inside, writer.compute(SpvOpISub, {size, offset}), room_outside}),
            low};
}

} // namespace inspector::trace
