#pragma once

#include "engine/lsm/cell.h"
#include "engine/lsm/util/bytes.h"

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>

namespace rowsmith::lsm {

inline constexpr Timestamp oldestTimestamp = std::numeric_limits<Timestamp>::min();

/// A place among the cells of one family. With only a row or a column given, it lies just before their cells.
struct Key {
    std::string_view row;
    std::string_view qualifier;
    Timestamp timestamp = latestTimestamp;
    CellType type = CellType::Maximum;
    bool afterRow = false;

    static Key after(std::string_view row) { return {row, {}, oldestTimestamp, CellType::Minimum, true}; }
    static Key after(std::string_view row, std::string_view qualifier) {
        return {row, qualifier, oldestTimestamp, CellType::Minimum};
    }
};

/// The order of two keys of one row.
[[gnu::always_inline]] inline int compareInRow(const Key& left, const Key& right) {
    if (left.afterRow || right.afterRow)
        return static_cast<int>(left.afterRow) - static_cast<int>(right.afterRow);
    if (const int order = compareBytes(left.qualifier, right.qualifier))
        return order;
    if (left.timestamp != right.timestamp)
        return left.timestamp > right.timestamp ? -1 : 1;
    return static_cast<int>(right.type) - static_cast<int>(left.type);
}

inline int compare(const Key& left, const Key& right) {
    const int order = compareBytes(left.row, right.row);
    return order != 0 ? order : compareInRow(left, right);
}

inline bool marksFamily(CellType type) {
    return type == CellType::DeleteFamily || type == CellType::DeleteFamilyVersion;
}

/// The earliest time that a cell has a bearing on, so that a read of older versions does not skip a marker's file.
inline Timestamp earliestTimeAffected(const Key& key) {
    return key.type == CellType::DeleteColumn || key.type == CellType::DeleteFamily ? 0 : key.timestamp;
}

// HBase's KeyValue layout, which blocks and the MemStore share:
// key length (4), value length (4), row length (2), row, family length (1), family, qualifier, time (8), type (1),
// value.

inline constexpr std::size_t flatKeyOverhead = 12;
inline constexpr std::size_t flatCellOverhead = 8 + flatKeyOverhead;
/// What scan metrics add to a cell's row, family, qualifier and value.
inline constexpr std::size_t resultCellOverhead = flatCellOverhead + 4;

[[gnu::always_inline]] inline std::size_t flatKeySize(const Key& key, std::string_view family) {
    return flatKeyOverhead + key.row.size() + family.size() + key.qualifier.size();
}

[[gnu::always_inline]] inline char* storeFlatKey(char* to, const Key& key, std::string_view family) {
    to = storeBytes(storeBig(to, static_cast<std::uint16_t>(key.row.size())), key.row);
    to = storeBytes(storeBig(to, static_cast<std::uint8_t>(family.size())), family);
    to = storeBig(storeBytes(to, key.qualifier), key.timestamp);
    return storeBig(to, static_cast<std::uint8_t>(key.type));
}

[[gnu::always_inline]] inline char* storeFlatCell(char* to, const Key& key, std::string_view family,
                                                  std::string_view value) {
    to = storeBig(to, static_cast<std::uint32_t>(flatKeySize(key, family)));
    to = storeBig(to, static_cast<std::uint32_t>(value.size()));
    return storeBytes(storeFlatKey(to, key, family), value);
}

inline void appendFlatKey(Buffer& out, const Key& key, std::string_view family) {
    out.setEnd(storeFlatKey(out.room(flatKeySize(key, family)), key, family));
}

/// The row of bytes that start with its two-byte length.
[[gnu::always_inline]] inline std::string_view sizedRow(const char* at) {
    return {at + 2, loadBig<std::uint16_t>(at)};
}

inline bool isFlatKey(std::string_view bytes) {
    if (bytes.size() < flatKeyOverhead)
        return false;
    const std::size_t row = loadBig<std::uint16_t>(bytes);
    return row + flatKeyOverhead <= bytes.size() &&
           row + flatKeyOverhead + static_cast<unsigned char>(bytes[2 + row]) <= bytes.size();
}

/// `bytes` must pass `isFlatKey`.
[[gnu::always_inline]] inline Key readFlatKey(std::string_view bytes) {
    const std::size_t rowSize = loadBig<std::uint16_t>(bytes);
    const char* familyLength = bytes.data() + 2 + rowSize;
    const char* qualifier = familyLength + 1 + static_cast<unsigned char>(*familyLength);
    const char* time = bytes.data() + bytes.size() - 9;
    return {{bytes.data() + 2, rowSize},
            {qualifier, static_cast<std::size_t>(time - qualifier)},
            loadBig<Timestamp>(time),
            static_cast<CellType>(time[8])};
}

/// A cell in the KeyValue layout whose lengths have been checked.
class FlatCell {
public:
    explicit FlatCell(const char* start)
        : key_(start + 8, loadBig<std::uint32_t>(start)), valueSize_(loadBig<std::uint32_t>(start + 4)) {}

    std::string_view flatKey() const { return key_; }
    std::string_view row() const { return sizedRow(&key_.front()); }
    [[gnu::always_inline]] Key key() const { return readFlatKey(key_); }
    std::string_view value() const { return {key_.data() + key_.size(), valueSize_}; }
    const char* end() const { return key_.data() + key_.size() + valueSize_; }
    std::size_t size() const { return 8 + key_.size() + valueSize_; }

private:
    std::string_view key_;
    std::size_t valueSize_;
};

} // namespace rowsmith::lsm
