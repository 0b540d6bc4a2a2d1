#pragma once

#include "engine/sample/sample.h"

#include <map>
#include <memory>
#include <mutex>

namespace rowsmith {

/// Rows on disk, with the tables that merges look rows up in held in memory for as long as they fit a budget.
class QuickLookups : public RowSource {
public:
    QuickLookups(std::shared_ptr<const RowSource> source, Shared<Schema> schema, size_t budgetBytes = 192U << 20)
        : source_(std::move(source)), schema_(std::move(schema)), budget_(budgetBytes) {}

    int64_t rowCount(int table) const override { return source_->rowCount(table); }
    void forEachRow(int table, const Visitor& visit) const override { source_->forEachRow(table, visit); }
    void forEachMatch(int table, const std::vector<int>& columns, std::span<const Value> values,
                      const Visitor& visit) const override;

private:
    const RowSource& holderOf(int table) const;
    /// Null if it does not fit.
    std::unique_ptr<Sample> hold(int table) const;

    std::shared_ptr<const RowSource> source_;
    Shared<Schema> schema_;
    mutable std::mutex mutex_;
    mutable size_t budget_;
    mutable std::map<int, std::unique_ptr<Sample>> held_;
};

} // namespace rowsmith
