/// \file
/// Ownership of Vulkan handles. Plumbing, explained in \ref ch01.
#pragma once

#include "common/error.hpp"

#include <exception>
#include <functional>
#include <utility>

namespace vkw {

/// Owns one Vulkan handle and destroys it at the end of its scope, as `std::unique_ptr` does.
///
/// Construct it with the function that destroys the handle, then pass put() to the function that
/// creates it.
template <typename T>
class Handle {
public:
    /// Owns nothing, and needs a destroy function assigned to it before put().
    Handle() = default;

    /// For an instance or a device, which is destroyed by its handle alone.
    explicit Handle(void(VKAPI_PTR* destroy)(T, const VkAllocationCallbacks*))
        : destroy_{[destroy](T handle) { destroy(handle, nullptr); }} {}

    /// For everything else, which is destroyed through its parent. The parent must outlive it.
    template <typename Owner, typename Parent>
    Handle(const Owner& owner, void(VKAPI_PTR* destroy)(Parent, T, const VkAllocationCallbacks*))
        : destroy_{[parent = static_cast<Parent>(owner), destroy](T handle) {
              destroy(parent, handle, nullptr);
          }} {}

    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;

    /// Takes over what `other` owns.
    Handle(Handle&& other) noexcept { *this = std::move(other); }

    /// Destroys what this owns, then takes over what `other` owns.
    Handle& operator=(Handle&& other) noexcept {
        if (this != &other) {
            reset();
            handle_ = std::exchange(other.handle_, T{});
            destroy_ = std::move(other.destroy_);
        }
        return *this;
    }

    ~Handle() { reset(); }

    /// Destroys the handle now.
    void reset() {
        if (handle_ != T{}) {
            destroy_(std::exchange(handle_, T{}));
        }
    }

    /// Gives the handle up without destroying it. That becomes the caller's job.
    [[nodiscard]] T release() { return std::exchange(handle_, T{}); }

    /// Where a `vkCreate…` function should write the new handle. Use it inside #VKW_CHECK.
    auto put() {
        // A failed call leaves its output undefined. VKW_CHECK then throws while this temporary
        // is alive, and the temporary forgets the rubbish before anything tries to destroy it.
        struct Output {
            T& handle;
            int exceptions_before;
            operator T*() const { return &handle; }
            ~Output() {
                if (std::uncaught_exceptions() > exceptions_before) {
                    handle = T{};
                }
            }
        };
        if (!destroy_) {
            throw Error{"put() on a vkw::Handle that has no destroy function. Give it one first, "
                        "as in: fence = {device, vkDestroyFence};"};
        }
        reset();
        return Output{handle_, std::uncaught_exceptions()};
    }

    /// The handle as an array of one, for functions that take a count and a pointer.
    [[nodiscard]] const T* address() const { return &handle_; }

    /// Lets the owner be passed wherever Vulkan wants the handle.
    operator T() const& { return handle_; }

    /// A temporary would destroy the handle before anything could use it.
    operator T() const&& = delete;

private:
    T handle_{};
    std::function<void(T)> destroy_;
};

} // namespace vkw
