#include "engine/lsm/hfile/format.h"

#include "engine/lsm/error.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <utility>

namespace rowsmith::lsm {
namespace {

constexpr std::array<std::string_view, blockKindCount> blockMagics{
    "DATABLK*", "DATABLKE", "IDXLEAF2", "IDXINTE2", "IDXROOT2", "FILEINF2", "BLMFBLK2", "BLMFMET2", "DFBLMET2"};
constexpr std::string_view trailerMagic = "TRABLK\"$";
constexpr std::string_view protobufMagic = "PBUF";
constexpr std::uint32_t formatVersion = 0x03000003;
constexpr std::size_t bytesPerChecksum = 16'384;
constexpr std::uint8_t checksumCrc32 = 1;
constexpr std::uint8_t checksumCrc32c = 2;

/// HBase's numbers, in the order of `Compression`.
constexpr std::array<std::uint64_t, 4> codecNumbers{2, 1, 3, 4};

constexpr std::array<std::pair<std::uint64_t, std::uint64_t Trailer::*>, 9> trailerFields{{
    {1, &Trailer::fileInfoOffset},
    {2, &Trailer::rootIndexOffset},
    {3, &Trailer::indexBytes},
    {4, &Trailer::uncompressedBytes},
    {5, &Trailer::rootEntries},
    {7, &Trailer::cells},
    {8, &Trailer::indexLevels},
    {9, &Trailer::firstBlockOffset},
    {10, &Trailer::lastBlockOffset},
}};
constexpr std::uint64_t comparatorField = 11;
constexpr std::uint64_t codecField = 12;
constexpr std::uint64_t encryptionField = 13;

void appendField(Buffer& out, std::uint64_t number, std::uint64_t value) {
    out.varint(number << 3);
    out.varint(value);
}

void appendField(Buffer& out, std::uint64_t number, std::string_view bytes) {
    out.varint(number << 3 | 2);
    out.sized(bytes);
}

std::size_t checksumsSize(std::size_t checked, std::size_t chunk) {
    return 4 * ((checked + chunk - 1) / chunk);
}

std::uint32_t checksum(std::uint8_t type, std::string_view bytes) {
    return type == checksumCrc32c ? crc32c(bytes)
                                  : crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

} // namespace

void appendFrame(Buffer& out, BlockKind kind, std::string_view stored, std::size_t payloadSize, std::int64_t previous) {
    const std::size_t checked = blockHeaderSize + stored.size();
    const std::size_t size = checked + checksumsSize(checked, bytesPerChecksum);
    char* const start = out.room(size);
    char* to = storeBytes(start, blockMagics.at(static_cast<std::size_t>(kind)));
    to = storeBig(to, static_cast<std::uint32_t>(size - blockHeaderSize));
    to = storeBig(to, static_cast<std::uint32_t>(payloadSize));
    to = storeBig(to, previous);
    to = storeBig(to, checksumCrc32c);
    to = storeBig(to, static_cast<std::uint32_t>(bytesPerChecksum));
    to = storeBig(to, static_cast<std::uint32_t>(checked));
    to = storeBytes(to, stored);
    for (std::size_t at = 0; at < checked; at += bytesPerChecksum)
        to = storeBig(to, crc32c({start + at, std::min(bytesPerChecksum, checked - at)}));
    out.setEnd(to);
}

Frame readFrame(std::string_view file, std::uint64_t offset) {
    const auto require = [offset](bool holds) {
        if (!holds)
            throw CorruptionError(fmt::format("checksum error in the block at byte {}", offset));
    };
    require(offset <= file.size() && file.size() - offset >= blockHeaderSize);
    const std::string_view block = file.substr(offset);
    Parser header(block);
    const auto* magic = std::ranges::find(blockMagics, header.bytes(8));
    const std::size_t size = blockHeaderSize + header.big<std::uint32_t>();
    const std::size_t payloadSize = header.big<std::uint32_t>();
    header.big<std::int64_t>();
    const auto type = header.big<std::uint8_t>();
    const std::size_t chunk = header.big<std::uint32_t>();
    const std::size_t checked = header.big<std::uint32_t>();
    require(magic != blockMagics.end() && (type == checksumCrc32 || type == checksumCrc32c) && chunk > 0);
    require(checked >= blockHeaderSize && size <= block.size() && size == checked + checksumsSize(checked, chunk));

    const char* sum = block.data() + checked;
    for (std::size_t at = 0; at < checked; at += chunk, sum += 4)
        require(checksum(type, block.substr(at, std::min(chunk, checked - at))) == loadBig<std::uint32_t>(sum));
    return {static_cast<BlockKind>(magic - blockMagics.begin()),
            block.substr(blockHeaderSize, checked - blockHeaderSize), payloadSize, size};
}

void readProtobuf(std::string_view message,
                  const std::function<void(std::uint64_t, std::uint64_t, std::string_view)>& field) {
    for (Parser parser(message); !parser.atEnd();) {
        const std::uint64_t tag = parser.varint();
        if ((tag & 7) == 0)
            field(tag >> 3, parser.varint(), {});
        else if ((tag & 7) == 2)
            field(tag >> 3, 0, parser.sized());
        else
            throw CorruptionError("a metadata field has an unknown type");
    }
}

void appendTrailer(Buffer& out, const Trailer& trailer) {
    Buffer message;
    for (const auto& [number, member] : trailerFields)
        appendField(message, number, trailer.*member);
    appendField(message, comparatorField, "org.apache.hadoop.hbase.KeyValue$KVComparator");
    appendField(message, codecField, codecNumbers.at(static_cast<std::size_t>(trailer.compression)));

    const std::size_t versionAt = out.size() + trailerSize - 4;
    out.bytes(trailerMagic);
    out.sized(message.view());
    out.bytes(std::string(versionAt - out.size(), '\0'));
    out.big(formatVersion);
}

Trailer readTrailer(std::string_view file) {
    if (file.size() < trailerSize || !file.substr(file.size() - trailerSize).starts_with(trailerMagic) ||
        (loadBig<std::uint32_t>(file.data() + file.size() - 4) & 0xFFFFFF) != (formatVersion & 0xFFFFFF))
        throw CorruptionError("it is not an HFile of version 3");
    Trailer trailer;
    Parser parser(file.substr(file.size() - trailerSize + trailerMagic.size()));
    readProtobuf(parser.sized(), [&](std::uint64_t number, std::uint64_t value, std::string_view) {
        for (const auto& [known, member] : trailerFields)
            if (number == known)
                trailer.*member = value;
        if (number == encryptionField)
            throw CorruptionError("it is encrypted");
        if (number == codecField) {
            const auto* codec = std::ranges::find(codecNumbers, value);
            if (codec == codecNumbers.end())
                throw CorruptionError("its compression is not NONE, GZ, SNAPPY or LZ4");
            trailer.compression = static_cast<Compression>(codec - codecNumbers.begin());
        }
    });
    return trailer;
}

void appendFileInfo(Buffer& out, const FileInfo& info) {
    Buffer message;
    Buffer pair;
    for (const auto& [key, value] : info) {
        pair.clear();
        appendField(pair, 1, key);
        appendField(pair, 2, value);
        appendField(message, 1, pair.view());
    }
    out.bytes(protobufMagic);
    out.sized(message.view());
}

FileInfo readFileInfo(std::string_view payload) {
    Parser parser(payload);
    if (parser.bytes(protobufMagic.size()) != protobufMagic)
        throw CorruptionError("its file info has an unknown form");
    FileInfo info;
    readProtobuf(parser.sized(), [&](std::uint64_t, std::uint64_t, std::string_view pair) {
        std::string_view key;
        std::string_view value;
        readProtobuf(pair, [&](std::uint64_t number, std::uint64_t, std::string_view bytes) {
            (number == 1 ? key : value) = bytes;
        });
        info.emplace(key, value);
    });
    return info;
}

} // namespace rowsmith::lsm
