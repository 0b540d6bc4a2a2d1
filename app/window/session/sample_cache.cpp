#include "app/window/session/sample_cache.h"

namespace rowsmith::ui {

std::shared_ptr<const Sample> SampleCache::sampleOf(const Project& project, const SampleOptions& options,
                                                    const Progress& progress) {
    const std::scoped_lock lock(mutex_);
    if (!sample_ || !project_.schema.sameAs(project.schema) || project_.rowFile != project.rowFile ||
        options_ != options) {
        sample_ = makeSample(project, options, progress);
        project_ = project;
        options_ = options;
    }
    return sample_;
}

} // namespace rowsmith::ui
