#include "tools/inspector/host/addresses.hpp"

#include "tools/inspector/host/execution.hpp"
#include "tools/inspector/host/hazards.hpp"
#include "tools/inspector/report.hpp"

#include <fmt/format.h>

namespace inspector::host {

AddressTable::AddressTable(const Device& device) {
    std::vector<std::shared_ptr<Buffer>> all;
    for (const auto& [handle, buffer] : device.buffers) {
        if (buffer->address != 0 && buffer->memory && buffer->memory->size != 0) {
            all.push_back(buffer);
        }
    }
    std::ranges::sort(all, {}, [](const auto& each) {
        return std::pair{each->address, ~each->size};
    });
    // A buffer that lies within another adds nothing that a pointer may reach.
    for (uint64_t end = 0; const auto& buffer : all) {
        if (buffer->address + buffer->size > end) {
            end = buffer->address + buffer->size;
            buffers_.push_back(buffer);
            is_complete_ &= buffer->size <= UINT32_MAX && buffers_.size() < trace::table_size;
        }
    }
    if (!is_complete_) {
        buffers_.clear();
    }
    const std::span<trace::Extent> table = device.recorder->table();
    const uint32_t room_outside = is_complete_ ? 0 : UINT32_MAX;
    std::ranges::fill(table, trace::Extent{UINT64_MAX, 0, room_outside});
    table[0].address = 0;
    for (std::size_t entry = 1; const auto& buffer : buffers_) {
        table[entry++] = {buffer->address, static_cast<uint32_t>(buffer->size), 0};
    }
}

std::map<uint32_t, trace::View> AddressTable::views() const {
    std::map<uint32_t, trace::View> views;
    for (uint32_t entry = 1; const auto& buffer : buffers_) {
        views[entry++] = {
            .memory = &buffer->memory->freshness, .range = buffer->range, .name = buffer->name};
    }
    return views;
}

std::vector<Use> AddressTable::uses_in(const trace::Dispatch& dispatch) const {
    std::map<std::tuple<bool, uint32_t, uint32_t>, Range> reached; // Writes, variable and entry.
    for (const trace::Record& record : dispatch.records) {
        const trace::Site& site = dispatch.plan.sites[record.site()];
        if (site.kind == trace::Site::access && record.fault() == 0 &&
            dispatch.plan.variables[site.variable].is_pointer) {
            Range& bytes = reached[{site.writes, site.variable, record.element}];
            bytes = bytes.joined({record.offset, uint64_t{record.offset} + site.size});
        }
    }
    std::vector<Use> uses;
    for (const auto& [key, bytes] : reached) {
        const auto [writes, variable, entry] = key;
        if (entry == 0 || entry > buffers_.size()) {
            continue;
        }
        Use& use = uses.emplace_back(
            use_of(buffers_[entry - 1], bytes.begin, bytes.size(), writes,
                   VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
                   writes ? VK_ACCESS_2_SHADER_WRITE_BIT | VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT
                          : VK_ACCESS_2_SHADER_READ_BIT | VK_ACCESS_2_SHADER_STORAGE_READ_BIT));
        use.certainty = Certainty::some_of_it;
        use.is_through_a_pointer = true;
        use.place = "the pointer `" + dispatch.plan.variables[variable].name + "`";
    }
    return uses;
}

void find_pointers_in_use(Memory& memory, const Buffer* buffer) {
    for_each_unfinished(memory, [&](Range, const Past& past) {
        const Use& use = past.use();
        if (use.is_through_a_pointer && (buffer == nullptr || use.buffer.get() == buffer)) {
            report("still-in-use", subject_of(use),
                   fmt::format("The program let go of {} before it had waited for {}.",
                               subject_of(use), describe(use)));
        }
    });
}

} // namespace inspector::host
