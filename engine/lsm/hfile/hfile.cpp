#include "engine/lsm/hfile/hfile.h"

#include "engine/lsm/error.h"
#include "engine/lsm/hfile/compression.h"
#include "engine/lsm/hfile/fast_diff.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

namespace rowsmith::lsm {
namespace {

void require(bool holds, const char* problem) {
    if (!holds)
        throw CorruptionError(problem);
}

template <typename Work>
auto namingFile(const std::filesystem::path& path, const Work& work) {
    try {
        return work();
    } catch (const CorruptionError& error) {
        throw CorruptionError(fmt::format("{}: {}", path.string(), error.what()));
    }
}

} // namespace

HFile::HFile(std::uint64_t id, std::filesystem::path path, FileSystem& fileSystem, std::shared_ptr<BlockCache> cache)
    : id_(id), path_(std::move(path)), file_(fileSystem.map(path_)), bytes_(file_->bytes()) {
    namingFile(path_, [this] { open(); });
    shelf_.emplace(std::move(cache), blockCount());
}

std::string_view HFile::readPayload(std::uint64_t offset, BlockKind kind, Buffer& room) const {
    const Frame frame = readFrame(bytes_, offset);
    require(frame.kind == kind, "a block is not of the kind expected");
    return decompress(trailer_.compression, frame.stored, frame.payloadSize, room);
}

void HFile::open() {
    trailer_ = readTrailer(bytes_);
    readIndex();
    Buffer room;
    const FileInfo info = readFileInfo(readPayload(trailer_.fileInfoOffset, BlockKind::FileInfo, room));
    readProperties(info);

    const auto bloomType = info.find(info::bloomType);
    const Bloom kind = bloomType == info.end() ? Bloom::None : parseBloom(bloomType->second).value_or(Bloom::None);
    for (std::uint64_t offset = trailer_.rootIndexOffset; offset < bytes_.size() - trailerSize;) {
        const Frame frame = readFrame(bytes_, offset);
        if (frame.kind == BlockKind::BloomMeta && kind != Bloom::None)
            bloom_ = readBloom(kind, readPayload(offset, frame.kind, room));
        else if (frame.kind == BlockKind::DeleteFamilyBloomMeta)
            markerBloom_ = readBloom(Bloom::Row, readPayload(offset, frame.kind, room));
        offset += frame.size;
    }

    if (!empty())
        sharedBytes_ = sharedPrefix(firstRow(), lastRow_);
    for (const Key& key : keys_)
        heads_.push_back(leadingBytes<std::uint64_t>(key.row, sharedBytes_));
}

void HFile::readIndex() {
    constexpr std::size_t midKeySize = 16;
    Buffer room;
    Parser root(readPayload(trailer_.rootIndexOffset, BlockKind::RootIndex, room));
    index_ = readRootEntries(root, trailer_.rootEntries);
    // The trailer has no checksum, so what it says must fit the blocks exactly.
    require(root.rest().size() == (trailer_.indexLevels > 1 ? midKeySize : 0), "its trailer does not match its index");
    for (std::uint64_t level = trailer_.indexLevels; level > 1 && !index_.empty(); --level) {
        const BlockKind kind = level == 2 ? BlockKind::LeafIndex : BlockKind::IntermediateIndex;
        std::vector<IndexEntry> children;
        for (const IndexEntry& entry : index_) {
            require(level <= 16 && children.size() < bytes_.size() / blockHeaderSize, "its index is malformed");
            std::ranges::move(readInnerEntries(readPayload(entry.offset, kind, room)), std::back_inserter(children));
        }
        index_ = std::move(children);
    }
    for (const IndexEntry& entry : index_) {
        require(isFlatKey(entry.key), "its index is malformed");
        keys_.push_back(readFlatKey(entry.key));
    }
}

void HFile::readProperties(const FileInfo& info) {
    const auto value = [&](std::string_view key) -> std::optional<std::string_view> {
        const auto found = info.find(key);
        return found == info.end() ? std::nullopt : std::optional<std::string_view>(found->second);
    };
    const std::optional<Encoding> encoding = parseEncoding(value(info::encoding).value_or("NONE"));
    require(encoding.has_value(), "its encoding is not NONE or FAST_DIFF");
    encoding_ = *encoding;
    const auto longestTags = value("hfile.MAX_TAGS_LEN");
    suffix_.tags = longestTags.has_value();
    if (encoding_ != Encoding::None && longestTags && Parser(*longestTags).big<std::int32_t>() > 0)
        require(value("hfile.TAGS_COMPRESSED") != "\xFF", "its cells have compressed tags");
    suffix_.sequence = value(info::keyValueVersion) && Parser(*value(info::keyValueVersion)).big<std::int32_t>() == 1;
    plain_ = info.contains(info::plain);
    if (const auto markers = value(info::familyMarkers))
        hasFamilyMarkers_ = Parser(*markers).big<std::int64_t>() != 0;
    if (empty()) {
        minTime_ = latestTimestamp;
        maxTime_ = -1;
        return;
    }

    const std::string_view lastKey = value(info::lastKey).value_or("");
    require(isFlatKey(lastKey), "its last key is missing");
    lastRow_ = readFlatKey(lastKey).row;
    if (const auto range = value(info::timeRange); range && range->starts_with("PBUF")) {
        readProtobuf(range->substr(4), [this](std::uint64_t number, std::uint64_t time, std::string_view) {
            (number == 1 ? minTime_ : maxTime_) = static_cast<Timestamp>(time);
        });
    } else if (range) {
        Parser times(*range);
        minTime_ = times.big<Timestamp>();
        maxTime_ = times.big<Timestamp>();
    }
}

BloomFilter HFile::readBloom(Bloom kind, std::string_view metadata) {
    Parser parser(metadata);
    parser.bytes(4 + 8); // Version and size.
    const auto hashCount = parser.big<std::uint32_t>();
    const bool murmur = parser.big<std::uint32_t>() == 1;
    parser.bytes(8 + 8); // Keys and capacity.
    const auto count = parser.big<std::uint32_t>();
    parser.bytes(parser.vlong()); // The comparator's name.
    if (!murmur)
        return {};

    std::vector<BloomFilter::Chunk> chunks;
    for (const IndexEntry& entry : readRootEntries(parser, count)) {
        Buffer& firstKey = bloomBytes_.emplace_back();
        firstKey.bytes(entry.key);
        chunks.push_back(
            {firstKey.view(), readPayload(entry.offset, BlockKind::BloomChunk, bloomBytes_.emplace_back())});
    }
    return {kind, hashCount, chunks};
}

bool HFile::mayHaveColumn(std::string_view row, std::string_view qualifier) const {
    return compareBytes(row, lastRow_) <= 0 && (bloom_.mayContain({row, qualifier}) || bloom_.mayContain({row}));
}

std::size_t HFile::findBlock(const Key& key) const {
    const auto head = leadingBytes<std::uint64_t>(key.row, sharedBytes_);
    // Halving with no branch to mispredict leaves `last` on the last head that is not above the key's.
    const std::uint64_t* last = heads_.data();
    for (std::size_t count = heads_.size(); count > 1; count -= count / 2)
        last += last[count / 2] <= head ? count / 2 : 0;
    const std::size_t number = last - heads_.data();
    if (*last != head)
        return number;
    const auto first = keys_.begin() + (std::lower_bound(heads_.data(), last, head) - heads_.data());
    const auto after = std::partition_point(first, keys_.begin() + number + 1,
                                            [&](const Key& indexed) { return compare(indexed, key) <= 0; });
    return std::max<std::ptrdiff_t>(after - keys_.begin(), 1) - 1;
}

std::shared_ptr<const Block> HFile::readBlock(std::size_t number) const {
    const BlockKind kind = encoding_ == Encoding::None ? BlockKind::Data : BlockKind::EncodedData;
    Buffer storage;
    const std::string_view payload = readPayload(index_[number].offset, kind, storage);
    const std::string_view nextRow = number + 1 < keys_.size() ? keys_[number + 1].row : lastRow_;
    const std::size_t shared = sharedPrefix(keys_[number].row, nextRow);
    if (encoding_ == Encoding::None)
        return std::make_shared<Block>(payload, std::move(storage), suffix_, shared, payload.size());

    Buffer decoded;
    decodeFastDiff(payload, suffix_, decoded);
    const std::string_view cells = decoded.view();
    return std::make_shared<Block>(cells, std::move(decoded), CellSuffix{.sequence = suffix_.sequence}, shared,
                                   payload.size());
}

std::shared_ptr<const Block> HFile::block(std::size_t number, Counters& counters, bool keep) const {
    std::shared_ptr<const Block> block = shelf_->find(number);
    if (block) {
        ++counters.cacheHits;
        return block;
    }
    block = namingFile(path_, [&] { return readBlock(number); });
    ++counters.cacheMisses;
    counters.diskBytes += index_[number].size;
    if (keep)
        shelf_->insert(number, block);
    return block;
}

FileLayout HFile::describe(bool withBlocks) const {
    FileLayout layout{.id = id_,
                      .path = path_.string(),
                      .bytes = size(),
                      .cells = static_cast<std::int64_t>(trailer_.cells),
                      .firstRow = std::string(empty() ? "" : firstRow()),
                      .lastRow = lastRow_,
                      .minTimestamp = minTime_,
                      .maxTimestamp = maxTime_,
                      .bloomBytes = bloom_.bytes(),
                      .indexLevels = static_cast<int>(trailer_.indexLevels),
                      .blockCount = static_cast<std::int64_t>(blockCount())};
    for (std::size_t number = 0; withBlocks && number < blockCount(); ++number)
        layout.blocks.push_back({std::string(keys_[number].row), index_[number].size});
    return layout;
}

} // namespace rowsmith::lsm
