#pragma once

#include <cstddef>
#include <cstdlib>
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

    /// The memory taken from the system.
    std::size_t size() const { return size_; }

private:
    struct Free {
        void operator()(char* chunk) const { std::free(chunk); }
    };

    void addChunk(std::size_t needed);

    std::vector<std::unique_ptr<char, Free>> chunks_;
    char* next_ = nullptr;
    std::size_t left_ = 0;
    std::size_t size_ = 0;
};

} // namespace rowsmith::lsm
