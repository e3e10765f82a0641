#include "tools/inspector/trace/freshness.hpp"

namespace inspector::trace {

Range Freshness::words_of(Range bytes) const {
    return bytes.empty()
               ? Range{}
               : Range{bytes.begin / 4, (bytes.end + 3) / 4}.within({0, is_written_.size()});
}

bool Freshness::has_fresh(Range bytes) const {
    for (Range words = words_of(bytes); !words.empty(); ++words.begin) {
        if (is_fresh(words.begin)) {
            return true;
        }
    }
    return false;
}

bool Freshness::is_all_fresh(Range bytes) const {
    for (Range words = words_of(bytes); !words.empty(); ++words.begin) {
        if (!is_fresh(words.begin)) {
            return false;
        }
    }
    return true;
}

void Freshness::mark(Range bytes, bool is_written) {
    if (const Range words = words_of(bytes); !words.empty()) {
        std::fill_n(is_written_.begin() + static_cast<std::ptrdiff_t>(words.begin), words.size(),
                    is_written);
    }
}

void Freshness::copy(const Freshness& source, uint64_t from, Range to) {
    if ((from | to.begin | to.end) % 4 != 0) {
        write(to);
        return;
    }
    for (Range words = words_of(to); !words.empty(); ++words.begin, from += 4) {
        is_written_[words.begin] = !source.is_fresh(from / 4);
    }
}

} // namespace inspector::trace
