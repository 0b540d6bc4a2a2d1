#include "engine/lsm/util/worker.h"

#include <utility>

namespace rowsmith::lsm {

std::future<void> Worker::submit(std::function<void()> task) {
    if (!thread_.joinable())
        thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
    std::future<void> done;
    {
        const std::lock_guard lock(mutex_);
        done = tasks_.emplace_back(std::move(task)).get_future();
    }
    wake_.notify_one();
    return done;
}

void Worker::run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, stop, [this] { return !tasks_.empty(); })) {
        std::packaged_task<void()> task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();
        task();
        lock.lock();
    }
}

} // namespace rowsmith::lsm
