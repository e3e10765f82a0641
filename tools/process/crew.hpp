// A few threads that take tasks in the order given. Each task mostly waits for a child process.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <thread>

namespace process {

// Destroying it cancels the tasks that have begun, waits for them, and drops the rest.
class Crew {
public:
    explicit Crew(unsigned size) : size_{size} {}
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;

    ~Crew() { cancellation_.request_stop(); }

    template <typename Result>
    std::future<Result> add(const std::function<Result(const std::stop_token&)>& work) {
        auto task = std::make_shared<std::packaged_task<Result(const std::stop_token&)>>(work);
        auto result = task->get_future();
        const std::scoped_lock lock{mutex_};
        tasks_.emplace_back([this, task] { (*task)(cancellation_.get_token()); });
        if (threads_.empty() || threads_.size() < size_) {
            threads_.emplace_back([this] { take_tasks(); });
        }
        has_news_.notify_one();
        return result;
    }

private:
    void take_tasks() {
        const std::stop_token token = cancellation_.get_token();
        std::unique_lock lock{mutex_};
        while (has_news_.wait(lock, token, [&] { return !tasks_.empty(); }) &&
               !token.stop_requested()) {
            const auto task = std::move(tasks_.front());
            tasks_.pop_front();
            lock.unlock();
            task();
            lock.lock();
        }
    }

    unsigned size_;
    std::stop_source cancellation_;
    std::mutex mutex_;
    std::condition_variable_any has_news_;
    std::deque<std::function<void()>> tasks_;
    std::vector<std::jthread> threads_; // Last, so that they are joined first.
};

} // namespace process
