#pragma once

#include "engine/lsm/counters.h"
#include "engine/lsm/environment.h"
#include "engine/lsm/hfile/block.h"
#include "engine/lsm/hfile/block_cache.h"
#include "engine/lsm/hfile/bloom.h"
#include "engine/lsm/hfile/format.h"
#include "engine/lsm/hfile/index.h"
#include "engine/lsm/layout.h"
#include "engine/lsm/util/key.h"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith::lsm {

/// An open HFile with its whole index and its Bloom filters at hand. Safe to use from several threads. Damage throws
/// CorruptionError, which names the file.
class HFile {
public:
    HFile(std::uint64_t id, std::filesystem::path path, FileSystem& fileSystem, std::shared_ptr<BlockCache> cache);

    std::uint64_t id() const { return id_; }
    const std::filesystem::path& path() const { return path_; }
    std::string_view bytes() const { return bytes_; }
    std::int64_t size() const { return static_cast<std::int64_t>(bytes_.size()); }
    FileLayout describe(bool withBlocks) const;

    /// A file with no cells lies outside every time range, has no rows and must not be searched.
    bool empty() const { return keys_.empty(); }
    std::string_view firstRow() const { return keys_.front().row; }
    std::string_view lastRow() const { return lastRow_; }
    /// Where HBase would split it.
    std::string_view middleRow() const { return keys_[(keys_.size() - 1) / 2].row; }
    Timestamp minTime() const { return minTime_; }
    Timestamp maxTime() const { return maxTime_; }
    /// True if it is known to hold only puts, and one version of each column.
    bool plain() const { return plain_; }
    Encoding encoding() const { return encoding_; }

    Bloom bloomKind() const { return bloom_.kind(); }
    /// For a ROW filter.
    bool mayHaveRow(std::string_view row) const { return bloom_.mayContain({row}); }
    /// For a ROWCOL filter. A family marker in the row counts too.
    bool mayHaveColumn(std::string_view row, std::string_view qualifier) const;
    bool mayHaveFamilyMarker(std::string_view row) const { return hasFamilyMarkers_ && markerBloom_.mayContain({row}); }

    std::size_t blockCount() const { return keys_.size(); }
    /// Above every cell of the blocks before, and not above the block's first.
    const Key& indexKey(std::size_t number) const { return keys_[number]; }
    /// The last block whose index key is not above `key`, which must lie between the first key and the last row.
    std::size_t findBlock(const Key& key) const;
    /// Looks in the cache first, and with `keep` leaves the block there.
    std::shared_ptr<const Block> block(std::size_t number, Counters& counters, bool keep) const;

private:
    void open();
    std::string_view readPayload(std::uint64_t offset, BlockKind kind, Buffer& room) const;
    void readIndex();
    void readProperties(const FileInfo& info);
    BloomFilter readBloom(Bloom kind, std::string_view metadata);
    std::shared_ptr<const Block> readBlock(std::size_t number) const;

    std::uint64_t id_;
    std::filesystem::path path_;
    std::unique_ptr<MappedFile> file_;
    std::string_view bytes_;
    Trailer trailer_;
    CellSuffix suffix_;
    Encoding encoding_ = Encoding::None;
    bool plain_ = false;
    bool hasFamilyMarkers_ = true;
    Timestamp minTime_ = 0;
    Timestamp maxTime_ = latestTimestamp;
    std::string lastRow_;

    std::vector<IndexEntry> index_;
    std::vector<Key> keys_;
    std::size_t sharedBytes_ = 0;      ///< That all rows start with.
    std::vector<std::uint64_t> heads_; ///< For each block, the next eight bytes of its index key's row.

    BloomFilter bloom_;
    BloomFilter markerBloom_;
    std::list<Buffer> bloomBytes_;
    mutable std::optional<BlockCache::Shelf> shelf_;
};

} // namespace rowsmith::lsm
