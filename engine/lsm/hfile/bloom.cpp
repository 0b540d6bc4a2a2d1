#include "engine/lsm/hfile/bloom.h"

#include "engine/lsm/error.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace rowsmith::lsm {
namespace {

constexpr std::size_t chunkBytes = 131'072;
constexpr double errorRate = 0.01;

/// MurmurHash2 as HBase has it: Java's bytes are signed, so those of the tail are sign-extended.
std::uint32_t murmur(std::string_view bytes, std::uint32_t seed) {
    constexpr std::uint32_t multiplier = 0x5bd1e995;
    std::uint32_t hash = seed ^ static_cast<std::uint32_t>(bytes.size());
    for (; bytes.size() >= 4; bytes.remove_prefix(4)) {
        std::uint32_t word = loadNative<std::uint32_t>(&bytes.front()) * multiplier;
        word = (word ^ word >> 24) * multiplier;
        hash = hash * multiplier ^ word;
    }
    for (std::size_t at = 0; at < bytes.size(); ++at)
        hash ^= static_cast<std::uint32_t>(static_cast<std::int8_t>(bytes[at])) << 8 * at;
    if (!bytes.empty())
        hash *= multiplier;
    hash = (hash ^ hash >> 13) * multiplier;
    return hash ^ hash >> 15;
}

/// The absolute value of a hash taken as a signed number. Its remainder is that of Java's `abs(hash % bits)`.
std::uint32_t magnitude(std::uint32_t hash) {
    return hash >> 31 ? 0 - hash : hash;
}

} // namespace

std::string_view bloomKey(Bloom kind, const Key& key, Buffer& room) {
    if (kind != Bloom::RowCol)
        return key.row;
    room.clear();
    appendFlatKey(room, {key.row, key.qualifier}, {});
    return room.view();
}

BloomBuilder::BloomBuilder(Bloom kind) : kind_(kind) {
    // A ROWCOL lookup tests two keys, so each test must be stricter.
    const double rate = kind == Bloom::RowCol ? 1 - std::sqrt(1 - errorRate) : errorRate;
    const double bits = 8.0 * chunkBytes;
    const double ideal = std::floor(bits * std::numbers::ln2 * std::numbers::ln2 / -std::log(rate));
    hashCount_ = static_cast<std::uint32_t>(std::ceil(std::numbers::ln2 * std::floor(bits / ideal)));
    chunkCapacity_ = static_cast<std::size_t>(-bits / hashCount_ * std::log(1 - std::pow(rate, 1.0 / hashCount_)));
}

void BloomBuilder::add(const Key& key) {
    const std::string_view bytes = bloomKey(kind_, key, room_);
    if (hashes_.empty())
        firstKey_ = bytes;
    const std::uint32_t first = murmur(bytes, 0);
    hashes_.push_back({first, murmur(bytes, first)});
    ++keys_;
    if (hashes_.size() == chunkCapacity_)
        closeChunk();
}

void BloomBuilder::closeChunk() {
    // HBase folds a sparse chunk in halves. Setting the bits at the folded size comes to the same.
    std::size_t size = chunkBytes;
    std::size_t capacity = chunkCapacity_;
    for (; size > 1 && capacity > 2 * hashes_.size(); capacity /= 2)
        size /= 2;
    std::string chunk(size, '\0');
    char* const bits = chunk.data();
    const std::uint32_t hashCount = hashCount_;
    for (auto [hash, step] : hashes_) {
        for (std::uint32_t round = 0; round < hashCount; ++round, hash += step) {
            const std::size_t bit = magnitude(hash) & (8 * size - 1);
            bits[bit / 8] = static_cast<char>(bits[bit / 8] | 1 << bit % 8);
        }
    }
    full_.push_back({firstKey_, std::move(chunk)});
    hashes_.clear();
    capacity_ += static_cast<std::int64_t>(capacity);
    bytes_ += static_cast<std::int64_t>(size);
    ++chunks_;
}

std::vector<BloomBuilder::Chunk> BloomBuilder::takeChunks(bool closing) {
    if (closing && !hashes_.empty())
        closeChunk();
    return std::exchange(full_, {});
}

void BloomBuilder::appendMetadata(Buffer& out) const {
    constexpr std::int32_t version = 3;
    constexpr std::int32_t murmurHash = 1;
    const std::string_view comparator = kind_ == Bloom::RowCol ? "org.apache.hadoop.hbase.CellComparatorImpl" : "";
    out.big(version);
    out.big(bytes_);
    out.big(hashCount_);
    out.big(murmurHash);
    out.big(keys_);
    out.big(capacity_);
    out.big(chunks_);
    out.vlong(comparator.size());
    out.bytes(comparator);
}

BloomFilter::BloomFilter(Bloom kind, std::uint32_t hashCount, std::span<const Chunk> chunks)
    : kind_(kind), hashCount_(hashCount) {
    for (const Chunk& chunk : chunks) {
        if (hashCount > 64 || chunk.bits.empty() || chunk.bits.size() >= 1U << 28 ||
            (kind == Bloom::RowCol && !isFlatKey(chunk.firstKey)))
            throw CorruptionError("its Bloom filter is malformed");
        firstKeys_.push_back(kind == Bloom::RowCol ? readFlatKey(chunk.firstKey) : Key{chunk.firstKey});
        bits_.push_back(chunk.bits);
    }
}

std::int64_t BloomFilter::bytes() const {
    std::size_t sum = 0;
    for (const std::string_view bits : bits_)
        sum += bits.size();
    return static_cast<std::int64_t>(sum);
}

bool BloomFilter::mayContain(const Key& key) const {
    if (kind_ == Bloom::None)
        return true;
    const Key wanted{key.row, kind_ == Bloom::RowCol ? key.qualifier : std::string_view()};
    const auto after =
        std::ranges::partition_point(firstKeys_, [&](const Key& first) { return compare(first, wanted) <= 0; });
    if (after == firstKeys_.begin())
        return false;
    const std::string_view bits = bits_[after - firstKeys_.begin() - 1];
    const auto bitCount = static_cast<std::uint32_t>(8 * bits.size());

    Buffer room;
    const std::string_view bytes = bloomKey(kind_, wanted, room);
    std::uint32_t hash = murmur(bytes, 0);
    const std::uint32_t step = murmur(bytes, hash);
    // With no early exit, the probes' cache misses overlap.
    unsigned all = 1;
    for (std::uint32_t round = 0; round < hashCount_; ++round, hash += step) {
        const std::uint32_t bit = magnitude(hash) % bitCount;
        all &= static_cast<unsigned char>(bits[bit / 8]) >> bit % 8;
    }
    return all != 0;
}

} // namespace rowsmith::lsm
