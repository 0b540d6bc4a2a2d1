#pragma once

#include "engine/lsm/descriptor.h"
#include "engine/lsm/util/bytes.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

// The parts of HFile version 3 that the writer and the reader share. Parsers throw CorruptionError.

namespace rowsmith::lsm {

enum class BlockKind {
    Data,
    EncodedData,
    LeafIndex,
    IntermediateIndex,
    RootIndex,
    FileInfo,
    BloomChunk,
    BloomMeta,
    DeleteFamilyBloomMeta,
};
inline constexpr std::size_t blockKindCount = 9;
inline constexpr std::size_t blockHeaderSize = 33;
inline constexpr std::size_t trailerSize = 4096;

/// Appends a header, the `stored` payload and checksums.
void appendFrame(Buffer& out, BlockKind kind, std::string_view stored, std::size_t payloadSize, std::int64_t previous);

struct Frame {
    BlockKind kind;
    std::string_view stored; ///< Still compressed.
    std::size_t payloadSize;
    std::size_t size; ///< With header and checksums.
};

/// The block at `offset`, after verifying its checksums.
Frame readFrame(std::string_view file, std::uint64_t offset);

struct Trailer {
    std::uint64_t fileInfoOffset = 0;
    std::uint64_t rootIndexOffset = 0;
    std::uint64_t indexBytes = 0;
    std::uint64_t uncompressedBytes = 0;
    std::uint64_t rootEntries = 0;
    std::uint64_t cells = 0;
    std::uint64_t indexLevels = 1;
    std::uint64_t firstBlockOffset = 0;
    std::uint64_t lastBlockOffset = 0;
    Compression compression = Compression::None;
};

void appendTrailer(Buffer& out, const Trailer& trailer);
Trailer readTrailer(std::string_view file);

using FileInfo = std::map<std::string, std::string, std::less<>>;

void appendFileInfo(Buffer& out, const FileInfo& info);
FileInfo readFileInfo(std::string_view payload);

/// File info keys that are both written and read.
namespace info {
inline constexpr const char* bloomType = "BLOOM_FILTER_TYPE";
inline constexpr const char* encoding = "DATA_BLOCK_ENCODING";
inline constexpr const char* familyMarkers = "DELETE_FAMILY_COUNT";
inline constexpr const char* keyValueVersion = "KEY_VALUE_VERSION";
inline constexpr const char* lastKey = "hfile.LASTKEY";
inline constexpr const char* timeRange = "TIMERANGE";
/// Ours: the file holds only puts, and one version of each column.
inline constexpr const char* plain = "rowsmith.PLAIN";
} // namespace info

/// What follows each cell's value in a block.
struct CellSuffix {
    bool tags = false;
    bool sequence = true;
};

/// Calls `field(number, value, bytes)` for each varint (`value`) and length-delimited (`bytes`) field of a protobuf.
void readProtobuf(std::string_view message,
                  const std::function<void(std::uint64_t, std::uint64_t, std::string_view)>& field);

} // namespace rowsmith::lsm
