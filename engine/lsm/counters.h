#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith::lsm {

/// The work behind some requests. The first six are HBase's scan metrics, counted as HBase counts them.
struct Counters {
    std::int64_t rpcs = 0;
    std::int64_t regions = 0;
    std::int64_t rowsScanned = 0;
    std::int64_t rowsFiltered = 0;
    std::int64_t blockBytes = 0;  ///< Uncompressed size of the data blocks examined, cached or not.
    std::int64_t resultBytes = 0; ///< Row, family, qualifier and value, plus 24, for each cell returned.

    std::int64_t rowsReturned = 0;
    std::int64_t cellsReturned = 0;
    std::int64_t blocks = 0; ///< The data blocks behind `blockBytes`.
    std::int64_t filesOpened = 0;
    std::int64_t filesSkippedByTime = 0;
    std::int64_t filesSkippedByKeyRange = 0;
    std::int64_t filesSkippedByBloom = 0;
    std::int64_t seeks = 0;       ///< Searches in a file, as opposed to steps.
    std::int64_t cacheHits = 0;   ///< Data blocks found in the block cache.
    std::int64_t cacheMisses = 0; ///< Data blocks read from their file, those touched only by a seek included.
    std::int64_t diskBytes = 0;   ///< Stored size of the blocks that missed the cache.
    std::int64_t deleteMarkers = 0;

    std::int64_t cellsWritten = 0;
    std::int64_t bytesWritten = 0; ///< Row, family, qualifier and value, plus 20, for each cell written.

    Counters& operator+=(const Counters& other);
    friend Counters operator+(Counters left, const Counters& right) { return left += right; }
    bool operator==(const Counters&) const = default;
};

struct CounterField {
    std::string_view name; ///< As the member is spelled.
    std::int64_t Counters::* member;
};

/// Every counter, for code that prints or compares them all.
extern const std::array<CounterField, 20> counterFields;

enum class FileUse { Opened, SkippedByTime, SkippedByKeyRange, SkippedByBloom };

/// Where reads went. Ids and block numbers are those of `Table::describe()`.
struct ReadTrace {
    struct File {
        std::uint64_t id = 0;
        std::string family;
        FileUse use = FileUse::Opened;
        std::vector<std::uint32_t> blocks; ///< The data blocks examined, in the order of reading.
    };
    struct Region {
        std::uint64_t id = 0;
        int server = 0;
        std::vector<File> files;
    };

    std::vector<Region> regions; ///< One entry for each visit.
};

} // namespace rowsmith::lsm
