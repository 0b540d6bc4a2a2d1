#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith::lsm {

enum class Bloom { None, Row, RowCol };
enum class Compression { None, Gz, Snappy, Lz4 };
enum class Encoding { None, FastDiff };

/// HBase's spellings, such as "ROWCOL" and "FAST_DIFF". Parsing ignores case.
std::string_view nameOf(Bloom bloom);
std::string_view nameOf(Compression compression);
std::string_view nameOf(Encoding encoding);
std::optional<Bloom> parseBloom(std::string_view name);
std::optional<Compression> parseCompression(std::string_view name);
std::optional<Encoding> parseEncoding(std::string_view name);

inline constexpr std::int32_t ttlForever = std::numeric_limits<std::int32_t>::max();

/// A column family. The defaults are HBase's.
struct FamilyDescriptor {
    std::string name;
    std::int32_t versions = 1;
    std::int32_t ttlSeconds = ttlForever;
    Bloom bloom = Bloom::Row;
    Compression compression = Compression::None;
    Encoding encoding = Encoding::None;
    std::int32_t blockSize = 65'536;
    /// Kept for a real cluster. This store holds large values in the family's own files either way.
    bool mob = false;
    std::int64_t mobThreshold = 102'400;

    bool operator==(const FamilyDescriptor&) const = default;
};

struct TableDescriptor {
    std::string name; ///< "table" or "namespace:table".
    std::vector<FamilyDescriptor> families;
    std::vector<std::string> splits; ///< First rows of all regions but the first: distinct, not empty, in any order.
    std::int64_t flushSize = 128LL << 20;
    std::int64_t maxFileSize = 10LL << 30;
    bool autoCompact = true; ///< HBase's COMPACTION_ENABLED.
    bool autoSplit = true;   ///< HBase's SPLIT_ENABLED.

    bool operator==(const TableDescriptor&) const = default;
};

/// Throws RequestError for a table that HBase would refuse to create.
void validate(const TableDescriptor& table);

} // namespace rowsmith::lsm
