#include "tests/lsm/fragile_disk.h"

#include "engine/lsm/error.h"

#include <algorithm>
#include <utility>

namespace rowsmith::lsm {

class FragileDisk::Writer final : public WritableFile {
public:
    Writer(FragileDisk& disk, std::shared_ptr<File> file) : disk_(disk), file_(std::move(file)) {}

    void append(std::string_view bytes) override {
        const std::lock_guard lock(disk_.mutex_);
        std::int64_t room = disk_.nextChangeFails() ? std::ssize(bytes) / 2 : never;
        std::int64_t free = disk_.capacity_;
        for (const auto& entry : disk_.names_)
            free -= std::ssize(entry.second->bytes);
        room = std::clamp<std::int64_t>(free, 0, room);
        file_->bytes += bytes.substr(0, room);
        if (room < std::ssize(bytes))
            throw IoError("No space left on device");
    }
    void sync() override {
        const std::lock_guard lock(disk_.mutex_);
        disk_.change();
        file_->synced = file_->bytes.size();
    }

private:
    FragileDisk& disk_;
    std::shared_ptr<File> file_;
};

class FragileDisk::Mapping final : public MappedFile {
public:
    explicit Mapping(std::shared_ptr<File> file) : file_(std::move(file)) {}

    std::string_view bytes() const override { return file_->bytes; }
    void release(std::size_t) const override {}

private:
    std::shared_ptr<File> file_;
};

void FragileDisk::failChanges(std::int64_t first, std::int64_t last) {
    changes_ = 0;
    firstFailing_ = first;
    lastFailing_ = last;
}

bool FragileDisk::nextChangeFails() {
    const std::int64_t number = changes_++;
    const bool fails = number >= firstFailing_ && number <= lastFailing_;
    failed_ |= fails;
    return fails;
}

void FragileDisk::change() {
    if (nextChangeFails())
        throw IoError("Input/output error");
}

std::shared_ptr<FragileDisk> FragileDisk::after(Crash crash) const {
    auto disk = std::make_shared<FragileDisk>();
    for (const auto& [name, file] : crash == Crash::Power ? syncedNames_ : names_) {
        std::string bytes = file->bytes;
        if (crash != Crash::Process)
            bytes.resize(crash == Crash::PowerNames ? (file->synced + bytes.size()) / 2 : file->synced);
        if (crash == Crash::PowerZeros)
            bytes.resize(file->bytes.size());
        disk->names_[name] = std::make_shared<File>(File{bytes, bytes.size()});
    }
    disk->syncedNames_ = disk->names_;
    return disk;
}

std::unique_ptr<WritableFile> FragileDisk::create(const Path& file) {
    const std::lock_guard lock(mutex_);
    change();
    return std::make_unique<Writer>(*this, names_[file] = std::make_shared<File>());
}

std::unique_ptr<MappedFile> FragileDisk::map(const Path& file) {
    const std::lock_guard lock(mutex_);
    if (!names_.contains(file))
        throw IoError(file.string() + " is missing");
    return std::make_unique<Mapping>(names_.at(file));
}

void FragileDisk::rename(const Path& from, const Path& to) {
    const std::lock_guard lock(mutex_);
    change();
    names_[to] = names_.at(from);
    names_.erase(from);
}

void FragileDisk::remove(const Path& file) {
    const std::lock_guard lock(mutex_);
    change();
    names_.erase(file);
}

std::vector<std::string> FragileDisk::list(const Path& folder) {
    const std::lock_guard lock(mutex_);
    std::vector<std::string> found;
    for (const auto& entry : names_)
        if (entry.first.parent_path() == folder)
            found.push_back(entry.first.filename().string());
    return found;
}

void FragileDisk::syncFolder(const Path&) {
    const std::lock_guard lock(mutex_);
    change();
    syncedNames_ = names_;
}

} // namespace rowsmith::lsm
