// The buffers that a shader may reach through pointers.
#pragma once

#include "tools/inspector/host/device.hpp"
#include "tools/inspector/trace/dispatch.hpp"

namespace inspector::host {

class AddressTable {
public:
    AddressTable() = default;

    // Lists the device's buffers for the shaders of its next batch.
    explicit AddressTable(const Device& device);

    // False if there are too many buffers, or too large a one. Then every pointer is let through.
    [[nodiscard]] bool is_complete() const { return is_complete_; }

    // By entry.
    [[nodiscard]] std::map<uint32_t, trace::View> views() const;

    // What a dispatch that has run did through pointers, from its first byte to its last.
    [[nodiscard]] std::vector<Use> uses_in(const trace::Dispatch& dispatch) const;

private:
    std::vector<std::shared_ptr<Buffer>> buffers_; // From entry 1, by rising address.
    bool is_complete_ = true;
};

// This buffer, or else the memory, is about to go. Validation cannot know that a pointer uses it.
void find_pointers_in_use(Memory& memory, const Buffer* buffer = nullptr);

} // namespace inspector::host
