#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace rowsmith::lsm {

/// Hands out memory that stays where it is until the arena goes. A small arena costs little, and a large one asks for
/// huge pages, since its users jump about in it.
class Arena {
public:
    /// Aligned to 8 bytes as long as every size is a multiple of 8.
    char* allocate(std::size_t size) {
        if (size > left_)
            addChunk(size);
        left_ -= size;
        next_ += size;
        return next_ - size;
    }

    /// The memory in use, in whole chunks.
    std::size_t size() const { return size_; }
    /// Starts again with the same memory, since new pages cost more than filling them does.
    void rewind() { used_ = left_ = size_ = 0; }

private:
    struct Free {
        std::size_t mappedSize; ///< 0 for a chunk from `new`.

        void operator()(char* chunk) const;
    };
    struct Chunk {
        std::unique_ptr<char, Free> memory;
        char* start;
        std::size_t size;
    };

    static Chunk newChunk(std::size_t size);
    void addChunk(std::size_t needed);

    std::vector<Chunk> chunks_;
    std::size_t used_ = 0;
    char* next_ = nullptr;
    std::size_t left_ = 0;
    std::size_t size_ = 0;
};

} // namespace rowsmith::lsm
