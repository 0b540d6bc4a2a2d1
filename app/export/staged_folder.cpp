#include "app/export/staged_folder.h"

#include "model/error.h"
#include "model/file/files.h"

namespace rowsmith {
namespace {

namespace fs = std::filesystem;

fs::path checkedTarget(const fs::path& target) {
    if (target.empty())
        throw InputError("The export needs a folder's name.");
    const fs::path path = (fs::weakly_canonical(fs::absolute(target)) / "").parent_path();
    if (fs::exists(path) && !(fs::is_directory(path) && fs::is_empty(path)))
        throw InputError(target.string(), "this exists and is not an empty folder. Name a new one");
    return path;
}

} // namespace

StagedFolder::StagedFolder(const fs::path& target)
    : target_(checkedTarget(target)), holder_(target_), staged_(holder_.path() / "export") {
    // The holder is private to the user; a folder made inside it gets the usual permissions.
    fs::create_directory(staged_);
}

void StagedFolder::commit() {
    moveFile(staged_, target_);
}

} // namespace rowsmith
