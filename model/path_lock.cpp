#include "model/path_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace rowsmith {
namespace {

bool stillNamed(int descriptor, const std::filesystem::path& path) {
    struct stat opened{};
    struct stat named{};
    return fstat(descriptor, &opened) == 0 && lstat(path.c_str(), &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

} // namespace

PathLock::PathLock(const std::filesystem::path& path, Kind kind)
    : descriptor_(open(
          path.c_str(),
          O_CLOEXEC | O_NOFOLLOW | (kind == Kind::ExistingFolder ? O_RDONLY | O_DIRECTORY : O_RDWR | O_CREAT), 0666)) {
    if (descriptor_ < 0)
        state_ = kind == Kind::ExistingFolder && errno == ENOENT ? State::Busy : State::Impossible;
    else if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0)
        state_ = errno == EWOULDBLOCK ? State::Busy : State::Impossible;
    else
        state_ = stillNamed(descriptor_, path) ? State::Held : State::Busy;
}

PathLock::~PathLock() {
    if (descriptor_ >= 0)
        close(descriptor_);
}

} // namespace rowsmith
