#include "tools/runner/files.hpp"

#include "tools/platform/platform.hpp"
#include "tools/process/at_once.hpp"
#include "tools/runner/errors.hpp"
#include "tools/toolchain/toolchain.hpp"

#include <fmt/format.h>
#include <uv.h>

#include <cstring>
#include <fstream>

namespace runner {
namespace {

[[noreturn]] void refuse_to_write(const fs::path& file, const char* reason) {
    throw UsageError{fmt::format("cannot write {}: {}.", shown(file), reason)};
}

using process::at_once;

int write_to_the_disk(const std::string& path, std::string contents) {
    const uv_file file =
        at_once(uv_fs_open, path.c_str(), UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_TRUNC, 0666);
    if (file < 0) {
        return file;
    }
    int status = 0;
    while (status >= 0 && !contents.empty()) {
        const uv_buf_t rest = uv_buf_init(contents.data(), static_cast<unsigned>(contents.size()));
        status = at_once(uv_fs_write, file, &rest, 1U, -1);
        contents.erase(0, static_cast<std::size_t>(std::max(status, 0)));
    }
    status = status < 0 ? status : at_once(uv_fs_fsync, file);
    return std::min(status, at_once(uv_fs_close, file));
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
    const std::string name = fmt::format(".{}.{}.draft", file.filename().string(), uv_os_getpid());
    const std::string draft = (file.parent_path() / name).string();
    int status = write_to_the_disk(draft, std::string{contents});
    status = status < 0 ? status : at_once(uv_fs_rename, draft.c_str(), file.string().c_str());
    if (status < 0) {
        at_once(uv_fs_unlink, draft.c_str());
        refuse_to_write(file, uv_strerror(status));
    }
}

Lock::Lock(const fs::path& file, std::string_view waiting_message) {
    make_folder_for(file);
    descriptor_ = platform::open_lock_file(file);
    if (descriptor_ < 0) {
        refuse_to_write(file, std::strerror(errno));
    }
    if (!platform::lock(descriptor_, false)) {
        if (!waiting_message.empty()) {
            fmt::print(stderr, "{}\n", waiting_message);
        }
        platform::lock(descriptor_, true);
    }
}

Lock::~Lock() {
    platform::unlock(descriptor_);
    at_once(uv_fs_close, descriptor_);
}

} // namespace runner
