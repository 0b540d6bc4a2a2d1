#include "model/file/project_lock.h"

#include "model/temporary_folder.h"

#include <chrono>
#include <thread>

namespace rowsmith {
namespace {

namespace fs = std::filesystem;

/// The project's own file will not do, since each save replaces it.
fs::path lockFileOf(const fs::path& project) {
    std::error_code unreadable;
    const fs::path real = fs::weakly_canonical(fs::current_path() / project, unreadable);
    return unreadable ? fs::path() : real.parent_path() / ('.' + real.filename().string() + ".busy");
}

} // namespace

ProjectLock::ProjectLock(const fs::path& project, const Progress& progress, const std::function<void()>& waiting)
    : file_(lockFileOf(project)) {
    for (int tries = 0; lock_.emplace(file_, PathLock::Kind::NewOrExistingFile).state() == PathLock::State::Busy;
         ++tries) {
        if (tries == 0)
            waiting();
        progress.check();
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    removeAbandonedFolders(file_.parent_path());
}

ProjectLock::~ProjectLock() {
    std::error_code ignored;
    if (lock_->state() == PathLock::State::Held)
        fs::remove(file_, ignored);
}

} // namespace rowsmith
