#include "model/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace rowsmith {

void forEachInParallel(size_t count, const Progress& progress, std::string_view stage,
                       const std::function<void(size_t)>& work, size_t mostThreads) {
    std::atomic<size_t> next = 0;
    const auto takeTurns = [&] {
        try {
            for (size_t i = next++; i < count; i = next++) {
                progress.report(stage, static_cast<double>(i) / static_cast<double>(count));
                work(i);
            }
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> helpers;
    for (size_t i = 1; i < std::min({size_t{std::thread::hardware_concurrency()}, count, mostThreads}); ++i)
        helpers.push_back(std::async(std::launch::async, takeTurns));
    takeTurns();
    for (std::future<void>& helper : helpers)
        helper.get();
}

} // namespace rowsmith
