#include "engine/lsm/util/arena.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <new>

namespace rowsmith::lsm {
namespace {

constexpr std::size_t hugePage = 2U << 20;

} // namespace

void Arena::Free::operator()(char* chunk) const {
    if (mappedSize > 0)
        munmap(chunk, mappedSize);
    else
        delete[] chunk;
}

Arena::Chunk Arena::newChunk(std::size_t size) {
    if (size < hugePage) {
        char* memory = new char[size];
        return {{memory, Free{0}}, memory, size};
    }
    // Not from malloc, which cannot reuse the gaps that large aligned blocks leave, and so would grow without end.
    void* mapped = mmap(nullptr, size + hugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED)
        throw std::bad_alloc();
    char* memory = static_cast<char*>(mapped);
    char* start = memory + (hugePage - reinterpret_cast<std::uintptr_t>(memory) % hugePage) % hugePage;
#ifdef MADV_HUGEPAGE
    madvise(start, size, MADV_HUGEPAGE);
#endif
    return {{memory, Free{size + hugePage}}, start, size};
}

void Arena::addChunk(std::size_t needed) {
    if (used_ == chunks_.size() || chunks_[used_].size < needed) {
        chunks_.erase(chunks_.begin() + static_cast<std::ptrdiff_t>(used_), chunks_.end());
        chunks_.push_back(newChunk(std::max(needed, std::clamp<std::size_t>(size_, 4096, 4 * hugePage))));
    }
    const Chunk& chunk = chunks_[used_++];
    next_ = chunk.start;
    left_ = chunk.size;
    size_ += chunk.size;
}

} // namespace rowsmith::lsm
