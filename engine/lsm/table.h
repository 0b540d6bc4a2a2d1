#pragma once

#include "engine/lsm/bulk_load.h"
#include "engine/lsm/cell.h"
#include "engine/lsm/counters.h"
#include "engine/lsm/descriptor.h"
#include "engine/lsm/layout.h"
#include "engine/lsm/request.h"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace rowsmith::lsm {

/// Pulls the rows of a scan. It sees each region as that was when it got there, may be dropped at any point, and is
/// for one thread at a time.
class Scanner {
public:
    virtual ~Scanner() = default;

    /// The next row, valid until the next call; empty at the end.
    virtual RowView next() = 0;

    /// The work so far. HBase reads a whole batch ahead and this does not, so give a scan that will stop early a limit.
    virtual const Counters& counters() const = 0;
};

/// Any number of threads may read and write at once; writes take turns. Each request adds its work to `counters`.
/// A bad request throws RequestError. A table, its scanners and its loaders must not outlive their store.
class Table {
public:
    virtual ~Table() = default;

    /// As created, with families and splits sorted.
    virtual const TableDescriptor& descriptor() const = 0;

    /// A `trace`, if given, is appended to, and must live as long as the read.
    virtual Result get(const Get& get, Counters& counters, ReadTrace* trace = nullptr) = 0;
    /// One result for each get, in order. It costs one RPC for each server involved.
    virtual std::vector<Result> multiGet(std::span<const Get> gets, Counters& counters, ReadTrace* trace = nullptr) = 0;
    virtual std::unique_ptr<Scanner> scan(const Scan& scan, ReadTrace* trace = nullptr) = 0;

    /// Unlike HBase, the store never gives a put the same millisecond as an earlier delete, which would mask it.
    virtual void mutate(const Mutation& mutation, Counters& counters) = 0;
    /// Applies them in order, or none if one is bad. It costs one RPC for each server involved.
    virtual void batch(std::span<const Mutation> mutations, Counters& counters) = 0;
    /// Returns the new value.
    virtual std::int64_t increment(const Increment& increment, Counters& counters) = 0;
    /// Applies the mutation if the condition holds in its row, and says whether it did.
    virtual bool checkAndMutate(const Condition& condition, const Mutation& mutation, Counters& counters) = 0;

    /// The loaded files count as newer than all that was written before `finish`.
    virtual std::unique_ptr<BulkLoader> bulkLoad(const BulkLoadOptions& options = {}) = 0;
    /// Copies in the HFiles `folder`/FAMILY/FILE, as `completebulkload` does. Later names count as newer.
    virtual void importHFiles(const std::filesystem::path& folder) = 0;

    virtual void flush() = 0;
    /// One minor compaction in each family of each region where HBase's policy finds files to merge.
    virtual void compact() = 0;
    virtual void majorCompact() = 0;
    /// Makes `row` the first row of a region.
    virtual void split(std::string_view row) = 0;

    virtual TableLayout describe(bool withBlocks = false) const = 0;
};

} // namespace rowsmith::lsm
