#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>
#include <vector>

namespace rowsmith::lsm {

/// Milliseconds since 1970.
using Timestamp = std::int64_t;

/// In a write it stands for the time of the write.
inline constexpr Timestamp latestTimestamp = std::numeric_limits<Timestamp>::max();

inline constexpr std::size_t maxRowLength = 32'767;
inline constexpr std::size_t maxCellSize = 10'485'760;

/// HBase's type codes. `Minimum` and `Maximum` occur only in search keys.
enum class CellType : std::uint8_t {
    Minimum = 0,
    Put = 4,
    Delete = 8,               ///< Masks one version of a column.
    DeleteFamilyVersion = 10, ///< Masks one timestamp in every column of a family.
    DeleteColumn = 12,        ///< Masks a column up to its timestamp.
    DeleteFamily = 14,        ///< Masks a family up to its timestamp.
    Maximum = 255,
};

/// A view of one cell. Whoever hands it out says how long the bytes live.
struct Cell {
    std::string_view row;
    std::string_view family;
    std::string_view qualifier;
    std::string_view value;
    Timestamp timestamp = 0;
    CellType type = CellType::Put;

    bool operator==(const Cell&) const = default;
};

/// The cells of one row, by family, then qualifier, then newest first. Empty means "no row".
using RowView = std::span<const Cell>;

/// The newest version of a column, or null.
const Cell* findCell(RowView row, std::string_view family, std::string_view qualifier);

/// A row that owns its bytes. Its views survive a move.
class Result {
public:
    Result() = default;
    explicit Result(RowView row);
    Result(const Result& other) : Result(other.cells()) {}
    Result(Result&&) noexcept = default;
    Result& operator=(const Result& other) { return *this = Result(other.cells()); }
    Result& operator=(Result&&) noexcept = default;

    RowView cells() const { return cells_; }
    bool empty() const { return cells_.empty(); }

private:
    std::vector<char> bytes_;
    std::vector<Cell> cells_;
};

} // namespace rowsmith::lsm
