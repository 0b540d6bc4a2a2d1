#pragma once

#include "engine/lsm/util/bytes.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The two layouts of an index block. Parsers throw CorruptionError.

namespace rowsmith::lsm {

struct IndexEntry {
    std::uint64_t offset = 0;
    std::uint32_t size = 0; ///< With header and checksums.
    std::string key;
};

/// The layout of the root and of a Bloom filter's chunk list.
void appendRootEntries(Buffer& out, std::span<const IndexEntry> entries);
std::vector<IndexEntry> readRootEntries(Parser& parser, std::uint64_t count);
std::size_t rootSize(const IndexEntry& entry);

/// The layout of leaf and intermediate blocks.
void appendInnerEntries(Buffer& out, std::span<const IndexEntry> entries);
std::vector<IndexEntry> readInnerEntries(std::string_view payload);
std::size_t innerSize(const IndexEntry& entry);
inline constexpr std::size_t emptyInnerSize = 8;

} // namespace rowsmith::lsm
