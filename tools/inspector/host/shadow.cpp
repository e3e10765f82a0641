#include "tools/inspector/host/shadow.hpp"

#include <cstring>

namespace inspector::host {
namespace {

using trace::fresh_word;

constexpr std::size_t word_size = sizeof(uint32_t);
constexpr std::size_t block_words = 1024;
constexpr std::size_t spare_words = 16; // After the end, to catch a write that runs on.

Range whole_words_in(Range bytes) {
    return {(bytes.begin + word_size - 1) / word_size, bytes.end / word_size};
}

Range bytes_of(Range words) {
    return {words.begin * word_size, words.end * word_size};
}

// Calls `visit(block, words)` for each block's share of the words.
template <typename Visit>
void for_each_block(Range words, Visit visit) {
    for (uint64_t first = words.begin; first < words.end;) {
        const uint64_t block = first / block_words;
        const uint64_t end = std::min(words.end, (block + 1) * block_words);
        visit(block, Range{first, end});
        first = end;
    }
}

bool agree(const uint32_t* a, const uint32_t* b, Range words) {
    return std::memcmp(a + words.begin, b + words.begin, words.size() * word_size) == 0;
}

} // namespace

void make_fresh(std::span<uint32_t> words) {
    std::ranges::fill(words, fresh_word);
}

Shadow::Shadow(std::span<uint32_t> device)
    : device_{device}, pages_{device.size_bytes() + spare_words * word_size},
      host_{reinterpret_cast<uint32_t*>(pages_.own_view()), device.size()},
      known_(device.size(), fresh_word), tags_(device.size() / block_words + 1) {
    make_fresh(device_);
    make_fresh({host_.data(), host_.size() + spare_words});
}

Range Shadow::words_touching(Range bytes) const {
    return bytes.empty()
               ? Range{}
               : Range{bytes.begin / word_size, (bytes.end + word_size - 1) / word_size}.within(
                     {0, device_.size()});
}

bool Shadow::is_changed(std::size_t word) const {
    const auto& tags = tags_[word / block_words];
    const bool is_withheld = !tags.empty() && tags[word % block_words] != 0;
    return host_[word] != (is_withheld ? withheld_word : known_[word]);
}

bool Shadow::is_plainly_unchanged(Range words) const {
    return tags_[words.begin / block_words].empty() && agree(host_.data(), known_.data(), words);
}

Range Shadow::changes(Range bytes) const {
    Range found;
    for_each_block(whole_words_in(bytes), [&](uint64_t, Range words) {
        if (is_plainly_unchanged(words)) {
            return;
        }
        while (!words.empty() && !is_changed(words.begin)) {
            ++words.begin;
        }
        while (!words.empty() && !is_changed(words.end - 1)) {
            --words.end;
        }
        found = found.joined(words);
    });
    return bytes_of(found);
}

bool Shadow::is_overrun(uint64_t end) const {
    const std::span spare{host_.data() + host_.size(), spare_words};
    return !changes(Range{0, host_.size_bytes()}.part(end, spare.size_bytes())).empty() ||
           std::ranges::any_of(spare, [](uint32_t word) { return word != fresh_word; });
}

void Shadow::settle_changes(Range bytes, bool send) {
    for_each_block(words_touching(bytes), [&](uint64_t block, Range words) {
        if (is_plainly_unchanged(words)) {
            return;
        }
        for (uint64_t word = words.begin; word < words.end; ++word) {
            if (!is_changed(word)) {
                continue;
            }
            if (send) {
                device_[word] = known_[word] = host_[word];
            } else {
                host_[word] = known_[word];
            }
            if (!tags_[block].empty()) {
                tags_[block][word % block_words] = 0;
            }
        }
    });
}

// The rest of such a word may be the CPU's, so the word cannot be poisoned.
void Shadow::deliver_bytes_at_once(Range bytes) {
    const auto device = std::as_bytes(device_);
    const auto known = std::as_writable_bytes(std::span{known_});
    for (uint64_t at = bytes.begin; at < bytes.end; ++at) {
        const auto& tags = tags_[at / word_size / block_words];
        const bool is_withheld = !tags.empty() && tags[at / word_size % block_words] != 0;
        if (device[at] != known[at]) {
            known[at] = device[at];
            if (!is_withheld) {
                pages_.own_view()[at] = device[at];
            }
        }
    }
}

Range Shadow::withhold(Range bytes, Tag tag) {
    const Range whole = whole_words_in(bytes);
    deliver_bytes_at_once(bytes.within({0, bytes_of(whole).begin}));
    deliver_bytes_at_once(bytes.within({bytes_of(whole).end, UINT64_MAX}));
    Range found{UINT64_MAX, 0};
    for_each_block(whole, [&](uint64_t block, Range words) {
        if (agree(device_.data(), known_.data(), words)) {
            return;
        }
        tags_[block].resize(block_words);
        for (uint64_t word = words.begin; word < words.end; ++word) {
            if (device_[word] != known_[word]) {
                known_[word] = device_[word];
                host_[word] = withheld_word;
                tags_[block][word % block_words] = tag;
                found = {std::min(found.begin, word), word + 1};
            }
        }
    });
    return found.empty() ? Range{} : bytes_of(found);
}

void Shadow::deliver(Range bytes, Tag tag) {
    for_each_block(words_touching(bytes), [&](uint64_t block, Range words) {
        auto& tags = tags_[block];
        for (uint64_t word = words.begin; !tags.empty() && word < words.end; ++word) {
            if (tags[word % block_words] == tag) {
                tags[word % block_words] = 0;
                // Unless the CPU has written over it in the meantime.
                host_[word] = host_[word] == withheld_word ? known_[word] : host_[word];
            }
        }
        if (std::ranges::all_of(tags, [](Tag each) { return each == 0; })) {
            tags = std::vector<Tag>{};
        }
    });
}

bool Shadow::withholds(Range bytes, Tag tag) const {
    bool found = false;
    for_each_block(words_touching(bytes), [&](uint64_t block, Range words) {
        const auto& tags = tags_[block];
        for (uint64_t word = words.begin; !found && !tags.empty() && word < words.end; ++word) {
            found = tags[word % block_words] == tag;
        }
    });
    return found;
}

std::optional<uint32_t> Shadow::word_at(uint64_t offset) const {
    if (offset % word_size != 0 || offset / word_size >= known_.size() ||
        known_[offset / word_size] == fresh_word) {
        return std::nullopt;
    }
    return known_[offset / word_size];
}

} // namespace inspector::host
