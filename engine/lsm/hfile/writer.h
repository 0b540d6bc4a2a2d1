#pragma once

#include "engine/lsm/descriptor.h"
#include "engine/lsm/environment.h"
#include "engine/lsm/hfile/assembler.h"
#include "engine/lsm/hfile/bloom.h"
#include "engine/lsm/util/bytes.h"
#include "engine/lsm/util/key.h"
#include "engine/lsm/util/worker.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <future>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace rowsmith::lsm {

/// Writes an HFile of version 3, with its blocks cut where HBase would cut them. The caller's thread fills blocks,
/// while `worker` checksums and writes earlier ones; whichever has time compresses. A small file needs no worker.
class HFileWriter {
public:
    /// `family` and `worker` must outlive the writer.
    HFileWriter(std::unique_ptr<WritableFile> file, const FamilyDescriptor& family, Worker& worker);
    ~HFileWriter();
    HFileWriter(const HFileWriter&) = delete;
    HFileWriter& operator=(const HFileWriter&) = delete;

    /// What a cell does not share with the one before it. Callers know this anyway, and finding it out is slow.
    enum class New { Version, Column, Row };

    /// Keys come in order.
    void append(const Key& key, New change, std::string_view value, std::uint64_t sequence);
    /// Returns the file's size.
    std::int64_t finish(Timestamp now, bool sync);

private:
    struct Block {
        std::size_t end = 0; ///< In `Batch::cells`, and once packed in `Batch::packed`.
        std::size_t payloadSize = 0;
        std::string indexKey;
        std::vector<std::pair<HFileAssembler::BloomUse, BloomBuilder::Chunk>> bloomChunks;
    };
    struct Batch {
        Buffer cells;
        Buffer packed;
        std::vector<Block> blocks;
        std::future<void> written;
    };

    void noteKey(const Key& key, New change);
    void startBlockWith(const Key& key);
    void closeBlock(bool last);
    void submitBatch();
    void pack(Batch& batch) const;
    void write(Batch& batch);
    FileInfo fileInfo(Timestamp now);

    const FamilyDescriptor& family_;
    Worker& worker_;
    HFileAssembler assembler_;
    std::array<Batch, 4> batches_;
    Batch* batch_ = batches_.data();
    std::size_t blockStart_ = 0;
    std::size_t lastCell_ = 0;
    std::string indexKey_;

    BloomBuilder bloom_;
    BloomBuilder markerBloom_{Bloom::Row};
    bool rowHasFamilyMarker_ = false;
    bool plain_ = true;
    std::uint64_t cells_ = 0;
    std::uint64_t keyBytes_ = 0;
    std::uint64_t valueBytes_ = 0;
    std::uint64_t maxSequence_ = 0;
    std::int64_t familyMarkers_ = 0;
    Timestamp minTime_ = latestTimestamp;
    Timestamp maxTime_ = -1;
    Timestamp earliestPut_ = latestTimestamp;
};

} // namespace rowsmith::lsm
