#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <stop_token>
#include <thread>

namespace rowsmith::lsm {

/// Runs tasks in order on one thread, which starts with the first task. Tasks come from one thread, which waits for
/// their futures before dropping the worker.
class Worker {
public:
    std::future<void> submit(std::function<void()> task);

private:
    void run(const std::stop_token& stop);

    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::deque<std::packaged_task<void()>> tasks_;
    std::jthread thread_;
};

} // namespace rowsmith::lsm
