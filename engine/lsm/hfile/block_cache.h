#pragma once

#include "engine/lsm/hfile/block.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <unordered_set>
#include <vector>

namespace rowsmith::lsm {

/// Keeps the most recently used data blocks. Like HBase's, it stamps each use and evicts many blocks at once.
/// Safe to use from several threads.
class BlockCache {
    struct Slot {
        std::shared_ptr<const Block> block;
        std::uint64_t lastUse = 0;
    };

public:
    /// One file's part of the cache, which makes a lookup an array access.
    class Shelf {
    public:
        Shelf(std::shared_ptr<BlockCache> cache, std::size_t blocks);
        ~Shelf();
        Shelf(const Shelf&) = delete;
        Shelf& operator=(const Shelf&) = delete;

        std::shared_ptr<const Block> find(std::size_t number);
        void insert(std::size_t number, const std::shared_ptr<const Block>& block);

    private:
        friend BlockCache;

        std::shared_ptr<BlockCache> cache_;
        std::vector<Slot> slots_;
    };

    explicit BlockCache(std::size_t capacity) : capacity_(capacity) {}

    void clear();

private:
    void evict(Slot& slot);
    void evictOldest();

    std::mutex mutex_;
    std::size_t capacity_;
    std::size_t size_ = 0;
    std::uint64_t uses_ = 0;
    std::unordered_set<Shelf*> shelves_; ///< Those that may hold a block.
};

} // namespace rowsmith::lsm
