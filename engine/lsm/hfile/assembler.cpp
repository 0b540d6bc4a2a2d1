#include "engine/lsm/hfile/assembler.h"

#include "engine/lsm/hfile/compression.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace rowsmith::lsm {
namespace {

// hfile.index.block.max.size and hfile.index.block.min.entries
constexpr std::size_t largestIndexBlock = 131'072;
constexpr std::size_t fewestIndexEntries = 16;

bool fitsRoot(const std::vector<IndexEntry>& entries) {
    return entries.size() <= fewestIndexEntries || std::transform_reduce(entries.begin(), entries.end(), std::size_t{0},
                                                                         std::plus(), rootSize) <= largestIndexBlock;
}

} // namespace

HFileAssembler::HFileAssembler(std::unique_ptr<WritableFile> file, Compression compression)
    : file_(std::move(file)), trailer_{.compression = compression} {
    previousOfKind_.fill(-1);
}

IndexEntry HFileAssembler::addStored(BlockKind kind, std::string_view stored, std::size_t payloadSize) {
    const std::uint64_t offset = flushed_ + pending_.size();
    std::int64_t& previous = previousOfKind_.at(static_cast<std::size_t>(kind));
    appendFrame(pending_, kind, stored, payloadSize, std::exchange(previous, offset));
    trailer_.uncompressedBytes += blockHeaderSize + payloadSize;
    return {offset, static_cast<std::uint32_t>(flushed_ + pending_.size() - offset)};
}

IndexEntry HFileAssembler::add(BlockKind kind, std::string_view payload) {
    Buffer stored;
    compress(trailer_.compression, payload, stored);
    return addStored(kind, stored.view(), payload.size());
}

void HFileAssembler::addData(BlockKind kind, std::string_view stored, std::size_t payloadSize, std::string indexKey) {
    // A full leaf waits for one more block, so that a file that ends here keeps its single level.
    if (leafSize_ >= largestIndexBlock)
        closeLeaf();
    IndexEntry& entry = leaf_.emplace_back(addStored(kind, stored, payloadSize));
    entry.key = std::move(indexKey);
    leafSize_ += innerSize(entry);
    trailer_.lastBlockOffset = entry.offset;
    ++dataBlocks_;
}

void HFileAssembler::addBloomChunk(BloomUse use, const BloomBuilder::Chunk& chunk) {
    bloomChunks_.at(static_cast<std::size_t>(use)).emplace_back(add(BlockKind::BloomChunk, chunk.bits)).key =
        chunk.firstKey;
}

void HFileAssembler::flush() {
    file_->append(pending_.view());
    flushed_ += pending_.size();
    pending_.clear();
}

IndexEntry HFileAssembler::addInnerIndex(BlockKind kind, std::span<const IndexEntry> entries) {
    Buffer payload;
    appendInnerEntries(payload, entries);
    trailer_.indexBytes += payload.size();
    IndexEntry entry = add(kind, payload.view());
    entry.key = entries.front().key;
    return entry;
}

void HFileAssembler::closeLeaf() {
    blocksBeforeLeaf_.push_back(dataBlocks_ - leaf_.size());
    leaves_.push_back(addInnerIndex(BlockKind::LeafIndex, leaf_));
    leaf_.clear();
    leafSize_ = emptyInnerSize;
}

void HFileAssembler::appendMidKey(Buffer& out) const {
    const std::size_t middle = (dataBlocks_ - 1) / 2;
    const std::size_t leaf = std::ranges::upper_bound(blocksBeforeLeaf_, middle) - blocksBeforeLeaf_.begin() - 1;
    out.big(leaves_[leaf].offset);
    out.big(leaves_[leaf].size);
    out.big(static_cast<std::uint32_t>(middle - blocksBeforeLeaf_[leaf]));
}

void HFileAssembler::addUpperIndex() {
    const bool hasLeaves = !leaves_.empty();
    if (hasLeaves)
        closeLeaf();
    std::vector<IndexEntry> level = hasLeaves ? leaves_ : std::move(leaf_);
    for (trailer_.indexLevels = hasLeaves ? 2 : 1; hasLeaves && !fitsRoot(level); ++trailer_.indexLevels) {
        std::vector<IndexEntry> parents;
        for (std::size_t start = 0, end = 0; start < level.size(); start = end) {
            for (std::size_t size = 0; end < level.size() && (size < largestIndexBlock || end - start < 2); ++end)
                size += rootSize(level[end]);
            parents.push_back(
                addInnerIndex(BlockKind::IntermediateIndex, std::span(level).subspan(start, end - start)));
        }
        level = std::move(parents);
    }

    Buffer root;
    appendRootEntries(root, level);
    if (hasLeaves)
        appendMidKey(root);
    trailer_.rootEntries = level.size();
    trailer_.indexBytes += root.size();
    trailer_.rootIndexOffset = add(BlockKind::RootIndex, root.view()).offset;
}

void HFileAssembler::addBloomMetadata(BloomUse use, const BloomBuilder& bloom) {
    if (bloom.empty())
        return;
    Buffer payload;
    bloom.appendMetadata(payload);
    appendRootEntries(payload, bloomChunks_.at(static_cast<std::size_t>(use)));
    add(use == BloomUse::General ? BlockKind::BloomMeta : BlockKind::DeleteFamilyBloomMeta, payload.view());
}

std::int64_t HFileAssembler::finish(const FileInfo& info, std::uint64_t cells, const BloomBuilder& general,
                                    const BloomBuilder& familyMarkers, bool sync) {
    addUpperIndex();
    add(BlockKind::RootIndex, ""); // HBase expects the index of meta blocks even when there are none.
    Buffer payload;
    appendFileInfo(payload, info);
    trailer_.fileInfoOffset = add(BlockKind::FileInfo, payload.view()).offset;
    addBloomMetadata(BloomUse::General, general);
    addBloomMetadata(BloomUse::FamilyMarkers, familyMarkers);
    trailer_.cells = cells;
    trailer_.uncompressedBytes += trailerSize;
    appendTrailer(pending_, trailer_);
    flush();
    if (sync)
        file_->sync();
    file_.reset();
    return static_cast<std::int64_t>(flushed_);
}

} // namespace rowsmith::lsm
