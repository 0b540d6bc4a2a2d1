#pragma once

#include "model/progress.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

namespace rowsmith {

/// Calls `work` with each number below `count`, on a thread for each core but on at most `mostThreads`, and reports
/// the stage before each call. Once a call throws no further one starts, and the exception is passed on.
void forEachInParallel(size_t count, const Progress& progress, std::string_view stage,
                       const std::function<void(size_t)>& work, size_t mostThreads = SIZE_MAX);

} // namespace rowsmith
