#include "engine/lsm/hfile/block_cache.h"

#include <algorithm>
#include <utility>

namespace rowsmith::lsm {

BlockCache::Shelf::Shelf(std::shared_ptr<BlockCache> cache, std::size_t blocks)
    : cache_(std::move(cache)), slots_(blocks) {}

BlockCache::Shelf::~Shelf() {
    const std::lock_guard lock(cache_->mutex_);
    for (Slot& slot : slots_)
        cache_->evict(slot);
    cache_->shelves_.erase(this);
}

std::shared_ptr<const Block> BlockCache::Shelf::find(std::size_t number) {
    const std::lock_guard lock(cache_->mutex_);
    slots_[number].lastUse = ++cache_->uses_;
    return slots_[number].block;
}

void BlockCache::Shelf::insert(std::size_t number, const std::shared_ptr<const Block>& block) {
    const std::lock_guard lock(cache_->mutex_);
    cache_->shelves_.insert(this);
    cache_->evict(slots_[number]);
    slots_[number] = {block, ++cache_->uses_};
    cache_->size_ += block->memorySize();
    if (cache_->size_ > cache_->capacity_)
        cache_->evictOldest();
}

void BlockCache::clear() {
    const std::lock_guard lock(mutex_);
    for (Shelf* shelf : shelves_)
        for (Slot& slot : shelf->slots_)
            evict(slot);
    shelves_.clear();
}

void BlockCache::evict(Slot& slot) {
    if (slot.block)
        size_ -= slot.block->memorySize();
    slot.block.reset();
}

void BlockCache::evictOldest() {
    std::vector<Slot*> filled;
    for (Shelf* shelf : shelves_)
        for (Slot& slot : shelf->slots_)
            if (slot.block)
                filled.push_back(&slot);
    std::ranges::sort(filled, {}, &Slot::lastUse);
    for (auto slot = filled.begin(); size_ > capacity_ - capacity_ / 10; ++slot)
        evict(**slot);
}

} // namespace rowsmith::lsm
