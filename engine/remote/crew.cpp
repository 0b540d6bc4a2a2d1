#include "engine/remote/crew.h"

namespace rowsmith {

Crew::Crew(ClusterAddress address, int connections, std::stop_token stop)
    : address_(std::move(address)), passStopOn_(std::move(stop), [this] { stop_.request_stop(); }) {
    for (int i = 0; i < connections; ++i)
        threads_.emplace_back([this] { work(); });
}

Crew::~Crew() {
    stop_.request_stop();
    const std::scoped_lock lock(mutex_);
    closing_ = true;
    changed_.notify_all();
}

void Crew::add(Job job) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return failure_ || waiting_.empty(); });
    if (failure_)
        std::rethrow_exception(failure_);
    waiting_.push_back(std::move(job));
    ++unfinished_;
    changed_.notify_all();
}

void Crew::finish() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return failure_ || unfinished_ == 0; });
    if (failure_)
        std::rethrow_exception(failure_);
}

void Crew::work() {
    std::optional<Cluster> cluster;
    std::unique_lock lock(mutex_);
    for (;;) {
        changed_.wait(lock, [&] { return closing_ || failure_ || !waiting_.empty(); });
        if (closing_ || failure_)
            return;
        const Job job = std::move(waiting_.front());
        waiting_.pop_front();
        changed_.notify_all();
        lock.unlock();
        std::exception_ptr failure;
        try {
            job(cluster ? *cluster : cluster.emplace(address_, stop_.get_token()));
        } catch (...) {
            failure = std::current_exception();
        }
        lock.lock();
        failure_ = failure_ ? failure_ : failure;
        --unfinished_;
        changed_.notify_all();
    }
}

} // namespace rowsmith
