// For a platform on which no page is closed. Results are still withheld, but reading one cannot be named.

#include "tools/inspector/platform/platform.hpp"
#include "tools/inspector/report.hpp"
#include "tools/inspector/switches.hpp"

#include <cstdio>
#include <cstdlib>
#include <new>

namespace inspector::platform {

Views map_twice(std::size_t size) {
    auto* const pages = static_cast<std::byte*>(operator new (size, std::align_val_t{page_size}));
    return {pages, pages};
}

void unmap(Views views, std::size_t /*size*/) {
    operator delete (views.own, std::align_val_t{page_size});
}

std::byte* map_in_the_usual_place(std::size_t /*size*/) {
    return nullptr;
}

bool can_close_pages() {
    return false;
}

bool is_being_debugged() {
    return false;
}

void unmap(std::byte* /*pages*/, std::size_t /*size*/) {}
void close_pages(std::byte* /*pages*/, std::size_t /*size*/) {}
void open_pages(std::byte* /*pages*/, std::size_t /*size*/) {}
void set_handlers(const Handlers& /*handlers*/) {}
void take_faults() {}

} // namespace inspector::platform

// There is no signal handler, so the C library will do.
void inspector::send_record(std::string_view record) {
    static const char* const path = std::getenv(findings_variable);
    static std::FILE* const destination = path != nullptr ? std::fopen(path, "wb") : stderr;
    if (destination == nullptr) {
        std::abort(); // Silence would look like a pass.
    }
    std::fwrite(record.data(), 1, record.size(), destination);
    std::fflush(destination);
}
