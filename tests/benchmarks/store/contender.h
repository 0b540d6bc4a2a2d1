#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

// StoreBenchmark.java makes the same rows, and the same sums.

namespace rowsmith::benchmark {

constexpr std::uint64_t mix(std::uint64_t number) {
    number = (number + 1) * 0x9E3779B97F4A7C15;
    number = (number ^ number >> 32) * 0xBF58476D1CE4E5B9;
    return number ^ number >> 29;
}

inline constexpr std::size_t fieldSize = 16;
using Field = std::array<char, fieldSize>;

inline std::string_view view(const Field& field) {
    return {field.data(), field.size()};
}

/// Hexadecimal digits, in no order.
inline Field keyOf(std::uint64_t row) {
    Field key;
    const std::uint64_t bits = mix(row);
    for (std::size_t digit = 0; digit < fieldSize; ++digit)
        key[digit] = "0123456789abcdef"[bits >> (60 - 4 * digit) & 15];
    return key;
}

inline Field valueOf(std::uint64_t row, std::size_t column) {
    const std::array halves{mix(row << 8 | column), row};
    Field value;
    std::memcpy(value.data(), halves.data(), fieldSize);
    return value;
}

/// What a read adds up for each cell, so that all contenders can be seen to return the same.
inline std::uint64_t weigh(std::string_view value) {
    return 1 + static_cast<unsigned char>(value.back()) + static_cast<unsigned char>(value.front());
}

inline constexpr std::size_t filteredColumn = 2;
/// Values below this pass the filter: 0.8% of them.
inline constexpr std::string_view filterBound = "\x02";

class Contender {
public:
    virtual ~Contender() = default;

    virtual void load(std::uint64_t rows) = 0;
    virtual void dropCache() = 0;
    virtual std::uint64_t scan() = 0;
    virtual std::uint64_t scanFiltered() = 0;
    virtual std::uint64_t get(std::string_view key) = 0;
    virtual std::uint64_t scanFrom(std::string_view key, int rows) = 0;
    /// One request.
    virtual void put(std::uint64_t firstRow, std::size_t rows) = 0;
};

using Qualifiers = std::vector<std::string>;

std::unique_ptr<Contender> makeRowsmith(const std::filesystem::path& folder, const Qualifiers& qualifiers);
std::unique_ptr<Contender> makeRocksDb(const std::filesystem::path& folder, const Qualifiers& qualifiers);

} // namespace rowsmith::benchmark
