#pragma once

#include "engine/lsm/descriptor.h"
#include "engine/lsm/environment.h"
#include "engine/lsm/hfile/bloom.h"
#include "engine/lsm/hfile/format.h"
#include "engine/lsm/hfile/index.h"
#include "engine/lsm/util/bytes.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith::lsm {

/// The second half of writing an HFile: lays finished blocks out in the file, indexes them and ends the file.
class HFileAssembler {
public:
    enum class BloomUse { General, FamilyMarkers };

    HFileAssembler(std::unique_ptr<WritableFile> file, Compression compression);

    /// `stored` is already encoded and compressed.
    void addData(BlockKind kind, std::string_view stored, std::size_t payloadSize, std::string indexKey);
    void addBloomChunk(BloomUse use, const BloomBuilder::Chunk& chunk);
    /// Hands what has gathered to the file.
    void flush();
    /// Returns the file's size.
    std::int64_t finish(const FileInfo& info, std::uint64_t cells, const BloomBuilder& general,
                        const BloomBuilder& familyMarkers, bool sync);

private:
    IndexEntry addStored(BlockKind kind, std::string_view stored, std::size_t payloadSize);
    IndexEntry add(BlockKind kind, std::string_view payload);
    IndexEntry addInnerIndex(BlockKind kind, std::span<const IndexEntry> entries);
    void closeLeaf();
    void appendMidKey(Buffer& out) const;
    void addUpperIndex();
    void addBloomMetadata(BloomUse use, const BloomBuilder& bloom);

    std::unique_ptr<WritableFile> file_;
    Trailer trailer_;
    Buffer pending_;
    std::uint64_t flushed_ = 0;
    std::array<std::int64_t, blockKindCount> previousOfKind_{};
    std::vector<IndexEntry> leaf_;
    std::size_t leafSize_ = emptyInnerSize;
    std::vector<IndexEntry> leaves_;
    std::vector<std::size_t> blocksBeforeLeaf_;
    std::size_t dataBlocks_ = 0;
    std::array<std::vector<IndexEntry>, 2> bloomChunks_;
};

} // namespace rowsmith::lsm
