#include "app/window/session/sample_cache.h"

#include <chrono>
#include <thread>

namespace rowsmith::ui {

std::shared_ptr<const Sample> SampleCache::sampleOf(const Project& project, const SampleOptions& options,
                                                    const Progress& progress) {
    // Another panel may be making a large sample, and a dialog that closes waits for its job on the GUI thread.
    std::unique_lock lock(mutex_, std::defer_lock);
    while (!lock.try_lock()) {
        progress.check();
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    if (!sample_ || !project_.schema.sameAs(project.schema) || project_.rowFile != project.rowFile ||
        options_ != options) {
        sample_ = makeSample(project, options, progress);
        project_ = project;
        options_ = options;
    }
    return sample_;
}

} // namespace rowsmith::ui
