#include "tools/runner/files.hpp"

#include "tools/runner/errors.hpp"
#include "tools/toolchain/toolchain.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <memory>

namespace runner {
namespace {

[[noreturn]] void refuse_to_write(const fs::path& file) {
    throw UsageError{fmt::format("cannot write {}: {}.", shown(file), std::strerror(errno))};
}

void make_folder_for(const fs::path& file) {
    std::error_code ignored; // Opening the file says it better.
    fs::create_directories(file.parent_path(), ignored);
}

} // namespace

fs::path in_checkout(const fs::path& path) {
    return toolchain::source_dir / path;
}

std::string shown(const fs::path& path) {
    return toolchain::typed_path(in_checkout(path).lexically_normal());
}

std::string contents_of(const fs::path& file, std::size_t most) {
    std::error_code absent;
    const auto size = fs::file_size(file, absent);
    std::string bytes(absent ? 0 : std::min<std::uintmax_t>(size, most), '\0');
    if (!bytes.empty()) {
        std::ifstream stream{file, std::ios::binary};
        stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
        bytes.resize(static_cast<std::size_t>(stream.gcount()));
    }
    return bytes;
}

void write_whole(const fs::path& file, std::string_view contents) {
    make_folder_for(file);
    const fs::path draft =
        file.parent_path() / fmt::format(".{}.{}.draft", file.filename().string(), getpid());
    const auto discard = [&](std::FILE* open) {
        std::fclose(open);
        std::remove(draft.c_str());
    };
    const std::unique_ptr<std::FILE, decltype(discard)> stream{std::fopen(draft.c_str(), "wb"),
                                                               discard};
    if (!stream ||
        std::fwrite(contents.data(), 1, contents.size(), stream.get()) != contents.size() ||
        std::fflush(stream.get()) != 0 || fsync(fileno(stream.get())) != 0 ||
        std::rename(draft.c_str(), file.c_str()) != 0) {
        refuse_to_write(file);
    }
}

Lock::Lock(const fs::path& file, std::string_view waiting_message) {
    make_folder_for(file);
    descriptor_ = open(file.c_str(), O_RDWR | O_CREAT, 0666);
    if (descriptor_ < 0) {
        refuse_to_write(file);
    }
    if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
        if (!waiting_message.empty()) {
            fmt::print(stderr, "{}\n", waiting_message);
        }
        flock(descriptor_, LOCK_EX);
    }
}

Lock::~Lock() {
    flock(descriptor_, LOCK_UN);
    close(descriptor_);
}

} // namespace runner
