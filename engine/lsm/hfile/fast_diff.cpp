#include "engine/lsm/hfile/fast_diff.h"

#include "engine/lsm/error.h"
#include "engine/lsm/util/key.h"

#include <cstdint>

namespace rowsmith::lsm {
namespace {

constexpr std::uint16_t encodingId = 4;

// A cell's flag byte says what it shares with the cell before it.
constexpr unsigned sharedTimeBytesMask = 7;
constexpr unsigned sameKeyLength = 1U << 3;
constexpr unsigned sameValueLength = 1U << 4;
constexpr unsigned sameType = 1U << 5;
constexpr unsigned sameValue = 1U << 6;

/// The parts of a flat key that are coded separately.
struct KeyParts {
    explicit KeyParts(std::string_view key)
        : row(key.substr(0, 2 + sizedRow(&key.front()).size())),
          family(key.substr(row.size(), 1 + static_cast<unsigned char>(key[row.size()]))),
          column(key.substr(0, key.size() - 9)), time(key.substr(column.size(), 8)), type(key.substr(key.size() - 1)) {}

    std::string_view row;    ///< With its length.
    std::string_view family; ///< With its length.
    std::string_view column; ///< All before the time.
    std::string_view time;
    std::string_view type;
};

void encodeChange(const FlatCell& previous, const FlatCell& cell, Buffer& out) {
    const KeyParts before(previous.flatKey());
    const KeyParts now(cell.flatKey());
    const std::size_t shared = sharedPrefix(before.column, now.column);
    const std::size_t sharedTime = sharedPrefix(before.time.substr(0, sharedTimeBytesMask), now.time);
    unsigned flags = sharedTime;
    flags |= cell.flatKey().size() == previous.flatKey().size() ? sameKeyLength : 0;
    flags |= cell.value().size() == previous.value().size() ? sameValueLength : 0;
    flags |= now.type[0] == before.type[0] ? sameType : 0;
    flags |= sameBytes(cell.value(), previous.value()) ? sameValue : 0;

    out.big(static_cast<std::uint8_t>(flags));
    if (!(flags & sameKeyLength))
        out.varint(cell.flatKey().size());
    if (!(flags & sameValueLength))
        out.varint(cell.value().size());
    out.varint(shared);
    if (shared < now.row.size()) {
        out.bytes(now.row.substr(shared));
        out.bytes(now.column.substr(now.row.size() + now.family.size()));
    } else {
        out.bytes(now.column.substr(shared));
    }
    out.bytes(now.time.substr(sharedTime));
    if (!(flags & sameType))
        out.bytes(now.type);
    if (!(flags & sameValue))
        out.bytes(cell.value());
}

void require(bool holds) {
    if (!holds)
        throw CorruptionError("a FAST_DIFF block is malformed");
}

/// Fills in the key and value at `to`, whose lengths are already there.
void decodeChange(Parser& in, unsigned flags, std::size_t shared, const FlatCell& previous, char* to) {
    const FlatCell cell(to);
    const KeyParts before(previous.flatKey());
    char* const key = to + 8;
    const std::size_t columnSize = cell.flatKey().size() - 9;
    require(shared <= columnSize && shared <= before.column.size());
    to = storeBytes(key, before.column.substr(0, shared));
    if (shared < before.row.size()) {
        to = storeBytes(to, in.bytes(shared < 2 ? 2 - shared : 0));
        const std::size_t rowEnd = 2 + loadBig<std::uint16_t>(key);
        require(rowEnd + before.family.size() <= columnSize);
        to = storeBytes(storeBytes(to, in.bytes(key + rowEnd - to)), before.family);
    }
    to = storeBytes(to, in.bytes(key + columnSize - to));
    const std::size_t sharedTime = flags & sharedTimeBytesMask;
    to = storeBytes(storeBytes(to, before.time.substr(0, sharedTime)), in.bytes(8 - sharedTime));
    to = storeBytes(to, flags & sameType ? before.type : in.bytes(1));
    const std::string_view value = flags & sameValue ? previous.value() : in.bytes(cell.value().size());
    require(value.size() == cell.value().size());
    storeBytes(to, value);
}

} // namespace

void encodeFastDiff(std::string_view cells, Buffer& out) {
    out.big(encodingId);
    out.big(static_cast<std::uint32_t>(cells.size()));
    const char* previous = nullptr;
    for (const char* at = cells.data(); at != cells.data() + cells.size();) {
        const FlatCell cell(at);
        if (previous) {
            encodeChange(FlatCell(previous), cell, out);
        } else {
            out.big(std::uint8_t{0});
            out.varint(cell.flatKey().size());
            out.varint(cell.value().size());
            out.varint(0);
            out.bytes(cell.flatKey());
            out.bytes(cell.value());
        }
        const std::string_view sequence(cell.end(), vlongSize(*cell.end()));
        out.bytes(sequence);
        previous = at;
        at = cell.end() + sequence.size();
    }
}

void decodeFastDiff(std::string_view payload, CellSuffix suffix, Buffer& out) {
    Parser in(payload);
    require(in.big<std::uint16_t>() == encodingId);
    const std::size_t decodedSize = in.big<std::uint32_t>();
    char* to = out.room(decodedSize);
    const char* const end = to + decodedSize;
    std::uint64_t keySize = 0;
    std::uint64_t valueSize = 0;
    for (const char* previous = nullptr; !in.atEnd();) {
        const unsigned flags = in.big<std::uint8_t>();
        if (!(flags & sameKeyLength))
            keySize = in.varint();
        if (!(flags & sameValueLength))
            valueSize = in.varint();
        const std::uint64_t shared = in.varint();
        require(keySize >= flatKeyOverhead && keySize <= decodedSize && valueSize <= decodedSize &&
                8 + keySize + valueSize <= static_cast<std::size_t>(end - to));
        char* const body =
            storeBig(storeBig(to, static_cast<std::uint32_t>(keySize)), static_cast<std::uint32_t>(valueSize));
        if (previous)
            decodeChange(in, flags, shared, FlatCell(previous), to);
        else
            storeBytes(body, in.bytes(keySize + valueSize));
        require(isFlatKey({body, keySize}));
        previous = to;
        to = body + keySize + valueSize;

        if (suffix.tags)
            in.sized();
        if (suffix.sequence) {
            require(!in.atEnd() && vlongSize(in.rest().front()) <= static_cast<std::size_t>(end - to));
            to = storeBytes(to, in.bytes(vlongSize(in.rest().front())));
        }
    }
    out.setEnd(to);
}

} // namespace rowsmith::lsm
