#pragma once

#include <uv.h>

namespace process {

// Calls one of libuv's file functions, and waits for it.
template <typename Function, typename... Arguments>
int at_once(Function function, Arguments... arguments) {
    uv_fs_t request{};
    const int status = function(nullptr, &request, arguments..., nullptr);
    uv_fs_req_cleanup(&request);
    return status;
}

} // namespace process
