#pragma once

#include "engine/sample/sample.h"

#include <memory>
#include <mutex>

namespace rowsmith::ui {

/// The last sample that was made, so that all panels show the same rows. Call it from a Worker, as it may be slow.
class SampleCache {
public:
    /// Waits while another thread makes one. Throws Cancelled, also while it waits.
    std::shared_ptr<const Sample> sampleOf(const Project& project, const SampleOptions& options,
                                           const Progress& progress);

private:
    std::mutex mutex_;
    Project project_;
    SampleOptions options_;
    std::shared_ptr<const Sample> sample_;
};

} // namespace rowsmith::ui
