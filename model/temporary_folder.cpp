#include "model/temporary_folder.h"

#include "model/error.h"

#include <QDir>
#include <QSysInfo>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

namespace rowsmith {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view randomPart = "XXXXXX";

/// It tells machines apart, since a lock on a network folder may be unseen by the others.
const std::string& namePrefix() {
    static const std::string prefix =
        fmt::format(".rowsmith-temporary-{:04x}-", qChecksum(QSysInfo::machineHostName().toUtf8()));
    return prefix;
}

bool isOurs(const fs::path& path) {
    const std::string name = path.filename();
    struct stat status{};
    return name.starts_with(namePrefix()) && name.size() == namePrefix().size() + randomPart.size() &&
           lstat(path.c_str(), &status) == 0 && status.st_uid == geteuid();
}

} // namespace

TemporaryFolder::TemporaryFolder() {
    make(systemTemporaryFolder(), "The temporary folder " + systemTemporaryFolder().string());
}

TemporaryFolder::TemporaryFolder(const fs::path& target) {
    make(fs::absolute(target).parent_path(), target);
}

void TemporaryFolder::make(const fs::path& parent, const fs::path& blamed) {
    removeAbandonedFolders(parent);
    // Until it is locked, another process may take it for abandoned.
    while (!lock_ || lock_->state() == PathLock::State::Busy) {
        std::string name = (parent / namePrefix()).string().append(randomPart);
        if (!mkdtemp(name.data()))
            throw InputError(blamed.string(), "cannot be written: " + std::generic_category().message(errno));
        path_ = name;
        lock_.emplace(path_, PathLock::Kind::ExistingFolder);
    }
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

void removeAbandonedFolders(const fs::path& parent) {
    std::error_code error;
    for (fs::directory_iterator entry(parent, error), end; !error && entry != end; entry.increment(error)) {
        if (!isOurs(entry->path()))
            continue;
        const PathLock lock(entry->path(), PathLock::Kind::ExistingFolder);
        std::error_code ignored;
        if (lock.state() == PathLock::State::Held)
            fs::remove_all(entry->path(), ignored);
    }
}

fs::path systemTemporaryFolder() {
    return QDir::temp().filesystemAbsolutePath();
}

} // namespace rowsmith
