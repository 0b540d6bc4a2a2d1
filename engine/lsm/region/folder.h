#pragma once

#include "engine/lsm/hfile/block_cache.h"
#include "engine/lsm/hfile/hfile.h"
#include "engine/lsm/store.h"

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

namespace rowsmith::lsm {

enum class FileKind { Manifest, HFile, Log, Temporary };

/// Every file in a store's folder is named by an id, which is never used twice, and its kind.
struct FileName {
    std::uint64_t id;
    FileKind kind;

    /// Empty for a name that is not one of ours.
    static std::optional<FileName> parse(std::string_view name);
};

/// A store's folder, and all else that its tables share.
struct Folder {
    Folder(std::filesystem::path location, StoreOptions given);

    FileSystem& fileSystem() const { return *options.fileSystem; }
    std::filesystem::path pathOf(FileName name) const;
    std::shared_ptr<const HFile> openHFile(std::uint64_t id) const;
    bool lasting() const { return options.durability != Durability::Scratch; }
    bool syncs() const { return options.durability == Durability::Synced; }
    void syncNames() const;

    const std::filesystem::path path;
    const StoreOptions options;
    const std::shared_ptr<BlockCache> cache;
    std::atomic<std::uint64_t> nextId = 1;
    std::atomic<std::uint64_t> nextTurn = 0;
    std::atomic<std::int64_t> memStoreBytes = 0;
    /// Flushes the largest regions of any table. The caller holds no table's lock.
    std::function<void()> relieveMemory;
};

} // namespace rowsmith::lsm
