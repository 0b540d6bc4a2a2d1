#include "engine/lsm/hfile/writer.h"

#include "engine/lsm/hfile/compression.h"
#include "engine/lsm/hfile/fast_diff.h"

#include <algorithm>
#include <cassert>
#include <chrono>

namespace rowsmith::lsm {
namespace {

constexpr std::size_t batchBytes = 256U << 10;

template <typename... Integers>
std::string bigEndian(Integers... values) {
    Buffer out;
    (out.big(values), ...);
    return std::string(out.view());
}

std::string flatKey(const Key& key, std::string_view family) {
    Buffer out;
    appendFlatKey(out, key, family);
    return std::string(out.view());
}

/// The shortest bytes above `left` that HBase finds not above `right`.
std::string between(std::string_view left, std::string_view right) {
    const std::size_t shared = sharedPrefix(left, right);
    std::string middle(left.substr(0, shared));
    middle += shared < left.size() ? static_cast<char>(static_cast<unsigned char>(left[shared]) + 1) : '\0';
    return middle;
}

std::string separator(const Key& left, const Key& right, std::string_view family) {
    if (left.row != right.row)
        return flatKey({between(left.row, right.row)}, {});
    if (left.qualifier != right.qualifier)
        return flatKey({right.row, between(left.qualifier, right.qualifier)}, family);
    return flatKey(right, family);
}

} // namespace

HFileWriter::HFileWriter(std::unique_ptr<WritableFile> file, const FamilyDescriptor& family, Worker& worker)
    : family_(family), worker_(worker), assembler_(std::move(file), family.compression), bloom_(family.bloom) {}

HFileWriter::~HFileWriter() {
    for (const Batch& batch : batches_)
        if (batch.written.valid())
            batch.written.wait();
}

/// Equal keys stay in one block.
void HFileWriter::startBlockWith(const Key& key) {
    if (cells_ == 0) {
        indexKey_ = flatKey(key, family_.name);
        return;
    }
    const Key last = FlatCell(batch_->cells.data() + lastCell_).key();
    assert(compare(last, key) <= 0);
    if (compare(last, key) == 0)
        return;
    std::string nextIndexKey = separator(last, key, family_.name);
    closeBlock(false);
    indexKey_ = std::move(nextIndexKey);
}

[[gnu::always_inline]] inline void HFileWriter::noteKey(const Key& key, New change) {
    const bool newRow = change == New::Row;
    const bool newColumn = change != New::Version;
    if (cells_ == 0 || batch_->cells.size() - blockStart_ >= static_cast<std::size_t>(family_.blockSize)) [[unlikely]]
        startBlockWith(key);

    if (family_.bloom == Bloom::Row ? newRow : family_.bloom == Bloom::RowCol && newColumn)
        bloom_.add(key);
    rowHasFamilyMarker_ &= !newRow;
    if (marksFamily(key.type)) {
        ++familyMarkers_;
        if (!std::exchange(rowHasFamilyMarker_, true))
            markerBloom_.add(key);
    }
    plain_ &= newColumn && key.type == CellType::Put;
    minTime_ = std::min(minTime_, earliestTimeAffected(key));
    maxTime_ = std::max(maxTime_, key.timestamp);
    if (key.type == CellType::Put)
        earliestPut_ = std::min(earliestPut_, key.timestamp);
}

void HFileWriter::append(const Key& key, New change, std::string_view value, std::uint64_t sequence) {
    noteKey(key, change);
    const std::string_view family = family_.name;
    const std::size_t keySize = flatKeySize(key, family);
    ++cells_;
    keyBytes_ += keySize;
    valueBytes_ += value.size();
    maxSequence_ = std::max(maxSequence_, sequence);

    Buffer& cells = batch_->cells;
    lastCell_ = cells.size();
    char* const to = cells.room(8 + keySize + value.size() + 9);
    __builtin_prefetch(to + 2048, 1); // The worker's core read this memory last, and taking it back takes a while.
    cells.setEnd(storeVLong(storeFlatCell(to, key, family, value), sequence));
}

void HFileWriter::closeBlock(bool last) {
    const std::size_t end = batch_->cells.size();
    Block& block = batch_->blocks.emplace_back(Block{end, end - blockStart_, std::move(indexKey_)});
    for (BloomBuilder::Chunk& chunk : bloom_.takeChunks(last))
        block.bloomChunks.emplace_back(HFileAssembler::BloomUse::General, std::move(chunk));
    for (BloomBuilder::Chunk& chunk : markerBloom_.takeChunks(last))
        block.bloomChunks.emplace_back(HFileAssembler::BloomUse::FamilyMarkers, std::move(chunk));
    if (!last && end >= batchBytes)
        submitBatch();
    blockStart_ = batch_->cells.size();
}

void HFileWriter::submitBatch() {
    Batch* full = std::exchange(batch_, batch_ == &batches_.back() ? batches_.data() : batch_ + 1);
    if (batch_->written.valid() && batch_->written.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
        pack(*full);
    full->written = worker_.submit([this, full] {
        write(*full);
        assembler_.flush();
    });
    if (batch_->written.valid())
        batch_->written.get();
    batch_->cells.clear();
    batch_->packed.clear();
    batch_->blocks.clear();
}

void HFileWriter::pack(Batch& batch) const {
    if (batch.packed.size() > 0 || (family_.compression == Compression::None && family_.encoding == Encoding::None))
        return;
    Buffer encoded;
    for (Block& block : batch.blocks) {
        std::string_view payload = batch.cells.view().substr(block.end - block.payloadSize, block.payloadSize);
        if (family_.encoding == Encoding::FastDiff) {
            encoded.clear();
            encodeFastDiff(payload, encoded);
            payload = encoded.view();
        }
        compress(family_.compression, payload, batch.packed);
        block.end = batch.packed.size();
        block.payloadSize = payload.size();
    }
}

void HFileWriter::write(Batch& batch) {
    pack(batch);
    const std::string_view stored = (batch.packed.size() > 0 ? batch.packed : batch.cells).view();
    const BlockKind kind = family_.encoding == Encoding::None ? BlockKind::Data : BlockKind::EncodedData;
    std::size_t start = 0;
    for (Block& block : batch.blocks) {
        assembler_.addData(kind, stored.substr(start, block.end - start), block.payloadSize, std::move(block.indexKey));
        for (const auto& [use, chunk] : block.bloomChunks)
            assembler_.addBloomChunk(use, chunk);
        start = block.end;
    }
}

FileInfo HFileWriter::fileInfo(Timestamp now) {
    const std::uint64_t divisor = std::max<std::uint64_t>(cells_, 1);
    FileInfo info{
        {info::familyMarkers, bigEndian(familyMarkers_)},
        {info::keyValueVersion, bigEndian(std::int32_t{1})},
        {info::timeRange, bigEndian(minTime_, maxTime_)},
        {"EARLIEST_PUT_TS", bigEndian(earliestPut_)},
        {"MAX_MEMSTORE_TS_KEY", bigEndian(maxSequence_)},
        {"MAX_SEQ_ID_KEY", bigEndian(maxSequence_)},
        {"hfile.AVG_KEY_LEN", bigEndian(static_cast<std::uint32_t>(keyBytes_ / divisor))},
        {"hfile.AVG_VALUE_LEN", bigEndian(static_cast<std::uint32_t>(valueBytes_ / divisor))},
        {"hfile.CREATE_TIME_TS", bigEndian(now)},
    };
    if (family_.encoding != Encoding::None)
        info.emplace(info::encoding, nameOf(family_.encoding));
    if (cells_ == 0)
        return info;
    const FlatCell last(batch_->cells.data() + lastCell_);
    info.emplace(info::lastKey, last.flatKey());
    if (family_.bloom != Bloom::None) {
        Buffer room;
        info.emplace(info::bloomType, nameOf(family_.bloom));
        info.emplace("LAST_BLOOM_KEY", bloomKey(family_.bloom, last.key(), room));
    }
    if (plain_)
        info.emplace(info::plain, "");
    return info;
}

std::int64_t HFileWriter::finish(Timestamp now, bool sync) {
    if (cells_ > 0)
        closeBlock(true);
    pack(*batch_);
    for (Batch& batch : batches_)
        if (batch.written.valid())
            batch.written.get();
    write(*batch_);
    return assembler_.finish(fileInfo(now), cells_, bloom_, markerBloom_, sync);
}

} // namespace rowsmith::lsm
