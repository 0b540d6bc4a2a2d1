#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace rowsmith::lsm {

struct BlockLayout {
    std::string firstRow; ///< The row of the block's index key: its first row, or a shorter key just before that.
    std::int64_t storedBytes = 0;
};

struct FileLayout {
    std::uint64_t id = 0;
    std::string path;
    std::int64_t bytes = 0;
    std::int64_t cells = 0;
    std::string firstRow;
    std::string lastRow;
    std::int64_t minTimestamp = 0;
    std::int64_t maxTimestamp = 0;
    std::int64_t bloomBytes = 0;
    int indexLevels = 1;
    std::int64_t blockCount = 0;
    std::vector<BlockLayout> blocks; ///< Filled only when asked for.
};

struct FamilyLayout {
    std::string name;
    std::int64_t memStoreBytes = 0; ///< Heap size as HBase reckons it, which is what triggers a flush.
    std::int64_t memStoreCells = 0;
    std::vector<FileLayout> files; ///< Oldest first.
};

/// Requests since the store was opened or its load was reset. As in HBase, each row that a scan returns is a read.
struct Load {
    std::int64_t reads = 0;
    std::int64_t writes = 0;
};

struct RegionLayout {
    std::uint64_t id = 0;
    std::string startRow; ///< Empty for the first region.
    std::string endRow;   ///< Empty for the last.
    int server = 0;
    Load load;
    std::vector<FamilyLayout> families;
    std::int64_t logEdits = 0; ///< Rows logged since its MemStores were last empty: what a crash would replay.
};

/// A snapshot of where a table's data lies.
struct TableLayout {
    std::string name;
    std::vector<RegionLayout> regions;
    std::int64_t fileBytes = 0;
    std::int64_t memStoreBytes = 0;
    std::int64_t logBytes = 0; ///< Of the write-ahead log, which its regions share. A scratch store has none.
};

} // namespace rowsmith::lsm
