#include "engine/move/quick_lookups.h"

namespace rowsmith {
namespace {

/// With a share for the allocator and the index.
size_t frameBytes(int width) {
    return 128 + width * sizeof(Value);
}

size_t textBytes(const Row& row) {
    size_t bytes = 0;
    for (const Value& value : row) {
        if (const auto* text = std::get_if<std::string>(&value))
            bytes += text->size();
        else if (const auto* blob = std::get_if<Blob>(&value))
            bytes += blob->bytes.size();
    }
    return bytes;
}

} // namespace

void QuickLookups::forEachMatch(int table, const std::vector<int>& columns, std::span<const Value> values,
                                const Visitor& visit) const {
    holderOf(table).forEachMatch(table, columns, values, visit);
}

const RowSource& QuickLookups::holderOf(int table) const {
    const std::scoped_lock lock(mutex_);
    auto found = held_.find(table);
    if (found == held_.end())
        found = held_.emplace(table, hold(table)).first;
    return found->second ? *found->second : *source_;
}

std::unique_ptr<Sample> QuickLookups::hold(int table) const {
    size_t bytes = source_->rowCount(table) * frameBytes(schema_->tables[table].width());
    if (bytes > budget_)
        return nullptr;
    std::vector<std::vector<Row>> tables(table + 1);
    source_->forEachRow(table, [&](const Row& row) {
        bytes += textBytes(row);
        if (bytes <= budget_)
            tables[table].push_back(row);
    });
    if (bytes > budget_)
        return nullptr;
    budget_ -= bytes;
    return std::make_unique<Sample>(schema_, std::move(tables));
}

} // namespace rowsmith
