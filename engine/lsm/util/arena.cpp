#include "engine/lsm/util/arena.h"

#include <sys/mman.h>

#include <algorithm>
#include <new>

namespace rowsmith::lsm {

void Arena::addChunk(std::size_t needed) {
    constexpr std::size_t hugePage = 2U << 20;
    const std::size_t wanted = std::max(needed, std::clamp<std::size_t>(size_, 4096, 4 * hugePage));
    const std::size_t alignment = wanted >= hugePage ? hugePage : 16;
    const std::size_t size = (wanted + alignment - 1) / alignment * alignment;
    std::unique_ptr<char, Free> chunk(static_cast<char*>(std::aligned_alloc(alignment, size)));
    if (!chunk)
        throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    if (alignment == hugePage)
        madvise(chunk.get(), size, MADV_HUGEPAGE);
#endif
    next_ = chunks_.emplace_back(std::move(chunk)).get();
    left_ = size;
    size_ += size;
}

} // namespace rowsmith::lsm
