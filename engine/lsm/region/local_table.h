#pragma once

#include "engine/lsm/region/mem_store.h"
#include "engine/lsm/region/table_data.h"
#include "engine/lsm/table.h"

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace rowsmith::lsm {

/// A table as its users see it: checks requests, settles their times, counts their cost and makes writers take turns.
class LocalTable final : public Table, public std::enable_shared_from_this<LocalTable> {
public:
    explicit LocalTable(std::shared_ptr<TableData> data) : data_(std::move(data)) {}

    const TableDescriptor& descriptor() const override { return data_->descriptor(); }
    Result get(const Get& get, Counters& counters, ReadTrace* trace) override;
    std::vector<Result> multiGet(std::span<const Get> gets, Counters& counters, ReadTrace* trace) override;
    std::unique_ptr<Scanner> scan(const Scan& scan, ReadTrace* trace) override;
    void mutate(const Mutation& mutation, Counters& counters) override { batch({&mutation, 1}, counters); }
    void batch(std::span<const Mutation> mutations, Counters& counters) override;
    std::int64_t increment(const Increment& increment, Counters& counters) override;
    bool checkAndMutate(const Condition& condition, const Mutation& mutation, Counters& counters) override;
    std::unique_ptr<BulkLoader> bulkLoad(const BulkLoadOptions& options) override;
    void importHFiles(const std::filesystem::path& folder) override;
    void flush() override;
    void compact() override;
    void majorCompact() override;
    void split(std::string_view row) override;
    TableLayout describe(bool withBlocks) const override;

    Regions regions() const { return data_->regions().all(); }
    void flushRegion(std::string_view row);
    /// After this, requests throw. With `destroy`, the files go too.
    void close(bool destroy);

private:
    class Loader;

    void requireOpen() const;
    std::unique_lock<std::mutex> takeTurn();
    void makeRoom() const;
    void check(const Mutation& mutation) const;
    Result readColumn(const std::string& row, const Column& column, std::int32_t versions, Counters& counters) const;
    Timestamp timeOfVersionToDelete(const Mutation& mutation, const Edit& edit, Timestamp fallback,
                                    Counters& counters) const;
    void write(std::span<const Mutation> mutations, Timestamp notBefore, Counters& counters);

    std::shared_ptr<TableData> data_;
    std::atomic<bool> open_ = true;
    std::mutex writing_;
    std::vector<WrittenCell> cells_;
    std::vector<WrittenRow> rows_;
};

} // namespace rowsmith::lsm
