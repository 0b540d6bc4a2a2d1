#pragma once

#include "engine/remote/cluster.h"

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace rowsmith {

/// Runs jobs on several connections at once, since most of a call is waiting. Dropping it abandons what is left.
class Crew {
public:
    using Job = std::function<void(Cluster&)>;

    Crew(ClusterAddress address, int connections, std::stop_token stop);
    ~Crew();

    /// Waits while every connection has a job and another is in line. Both throw what an earlier job threw.
    void add(Job job);
    void finish();

private:
    void work();

    ClusterAddress address_;
    std::stop_source stop_;
    std::stop_callback<std::function<void()>> passStopOn_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Job> waiting_;
    size_t unfinished_ = 0;
    bool closing_ = false;
    std::exception_ptr failure_;
    std::vector<std::jthread> threads_;
};

} // namespace rowsmith
