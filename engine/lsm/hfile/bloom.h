#pragma once

#include "engine/lsm/descriptor.h"
#include "engine/lsm/util/bytes.h"
#include "engine/lsm/util/key.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith::lsm {

/// What a Bloom filter of this kind hashes for a cell. The bytes may lie in `room`.
std::string_view bloomKey(Bloom kind, const Key& key, Buffer& room);

/// Builds HBase's compound Bloom filter, bit for bit, one chunk at a time.
class BloomBuilder {
public:
    struct Chunk {
        std::string firstKey;
        std::string bits;
    };

    explicit BloomBuilder(Bloom kind);

    /// Keys come in order, and each once.
    void add(const Key& key);
    bool empty() const { return keys_ == 0; }
    /// The full chunks, and when `closing` the last one too.
    std::vector<Chunk> takeChunks(bool closing);
    /// The start of the metadata block. The chunks' index entries follow it.
    void appendMetadata(Buffer& out) const;

private:
    struct Hashes {
        std::uint32_t first;
        std::uint32_t second;
    };

    void closeChunk();

    Bloom kind_;
    std::uint32_t hashCount_;
    std::size_t chunkCapacity_;
    Buffer room_;
    std::string firstKey_;
    std::vector<Hashes> hashes_;
    std::vector<Chunk> full_;
    std::int64_t keys_ = 0;
    std::int64_t capacity_ = 0;
    std::int64_t bytes_ = 0;
    std::int32_t chunks_ = 0;
};

class BloomFilter {
public:
    struct Chunk {
        std::string_view firstKey;
        std::string_view bits; ///< Not empty.
    };

    /// One that lets everything through.
    BloomFilter() = default;
    /// The chunks' bytes must outlive the filter. Throws CorruptionError.
    BloomFilter(Bloom kind, std::uint32_t hashCount, std::span<const Chunk> chunks);

    Bloom kind() const { return kind_; }
    std::int64_t bytes() const;
    /// False only if no cell has the key's row, or for ROWCOL its row and qualifier.
    bool mayContain(const Key& key) const;

private:
    Bloom kind_ = Bloom::None;
    std::uint32_t hashCount_ = 0;
    std::vector<Key> firstKeys_;
    std::vector<std::string_view> bits_;
};

} // namespace rowsmith::lsm
