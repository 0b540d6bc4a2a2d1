#include "engine/lsm/environment.h"

#include "engine/lsm/error.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <system_error>
#include <utility>

namespace rowsmith::lsm {
namespace {

using Path = std::filesystem::path;

[[noreturn]] void fail(std::string_view action, const Path& path, int code = errno) {
    throw IoError(fmt::format("cannot {} {}: {}", action, path.string(), std::generic_category().message(code)));
}

class Descriptor {
public:
    Descriptor(Path path, int flags) : path_(std::move(path)), number_(::open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
        if (number_ < 0)
            fail("open", path_);
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { ::close(number_); }

    int number() const { return number_; }
    const Path& path() const { return path_; }
    void sync() const {
        if (::fsync(number_) != 0)
            fail("sync", path_);
    }

private:
    Path path_;
    int number_;
};

class LocalWritableFile final : public WritableFile {
public:
    explicit LocalWritableFile(const Path& path) : file_(path, O_WRONLY | O_CREAT | O_TRUNC) {}

    void append(std::string_view bytes) override {
        while (!bytes.empty()) {
            const ssize_t written = ::write(file_.number(), bytes.data(), bytes.size());
            if (written >= 0)
                bytes.remove_prefix(written);
            else if (errno != EINTR)
                fail("write", file_.path());
        }
    }
    void sync() override { file_.sync(); }

private:
    Descriptor file_;
};

class LocalMappedFile final : public MappedFile {
public:
    explicit LocalMappedFile(const Path& path) {
        const Descriptor file(path, O_RDONLY);
        struct stat status{};
        if (::fstat(file.number(), &status) != 0)
            fail("read", path);
        if (S_ISDIR(status.st_mode))
            fail("read", path, EISDIR);
        size_ = status.st_size;
        if (size_ == 0)
            return;
        void* start = ::mmap(nullptr, size_, PROT_READ, MAP_SHARED, file.number(), 0);
        if (start == MAP_FAILED)
            fail("map", path);
        start_ = static_cast<char*>(start);
    }
    LocalMappedFile(const LocalMappedFile&) = delete;
    LocalMappedFile& operator=(const LocalMappedFile&) = delete;
    ~LocalMappedFile() override {
        if (start_)
            ::munmap(start_, size_);
    }

    std::string_view bytes() const override { return {start_, size_}; }
    void release(std::size_t count) const override { ::madvise(start_, count, MADV_DONTNEED); }

private:
    char* start_ = nullptr;
    std::size_t size_ = 0;
};

class LocalLock final : public FolderLock {
public:
    explicit LocalLock(const Path& folder) : folder_(folder, O_RDONLY | O_DIRECTORY) {
        if (::flock(folder_.number(), LOCK_EX | LOCK_NB) == 0)
            return;
        if (errno == EWOULDBLOCK)
            throw IoError(fmt::format("the store in {} is already open", folder.string()));
        fail("lock", folder);
    }

private:
    Descriptor folder_;
};

class LocalFileSystem final : public FileSystem {
public:
    std::unique_ptr<WritableFile> create(const Path& file) override {
        return std::make_unique<LocalWritableFile>(file);
    }
    std::unique_ptr<MappedFile> map(const Path& file) override { return std::make_unique<LocalMappedFile>(file); }
    void rename(const Path& from, const Path& to) override {
        if (::rename(from.c_str(), to.c_str()) != 0)
            fail("rename", from);
    }
    void remove(const Path& file) override {
        if (::remove(file.c_str()) != 0 && errno != ENOENT)
            fail("remove", file);
    }
    void createFolders(const Path& folder) override {
        std::error_code error;
        std::filesystem::create_directories(folder, error);
        if (error)
            fail("create the folder", folder, error.value());
    }
    std::vector<std::string> list(const Path& folder) override {
        std::vector<std::string> names;
        std::error_code error;
        for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
             entry.increment(error))
            names.push_back(entry->path().filename().string());
        if (error)
            fail("list", folder, error.value());
        return names;
    }
    void syncFolder(const Path& folder) override { Descriptor(folder, O_RDONLY | O_DIRECTORY).sync(); }
    std::unique_ptr<FolderLock> lock(const Path& folder) override { return std::make_unique<LocalLock>(folder); }
};

} // namespace

std::shared_ptr<FileSystem> localFileSystem() {
    return std::make_shared<LocalFileSystem>();
}

Timestamp systemTime() {
    using namespace std::chrono;
    return duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
}

} // namespace rowsmith::lsm
