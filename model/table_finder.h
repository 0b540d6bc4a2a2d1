#pragma once

#include "model/schema.h"

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace rowsmith {

/// Schema::findTable for work that may ask about every table. It indexes the names once it has been asked often enough
/// for that to pay, so it costs nothing to make. The schema must outlive it and keep its tables' names and order.
/// One thread at a time may use it.
class TableFinder {
public:
    TableFinder(const Schema& schema) : schema_(schema) {}

    const Schema& schema() const { return schema_; }
    /// Ignores letter case.
    std::optional<int> find(std::string_view name) const;

private:
    const Schema& schema_;
    mutable int searches_ = 0;
    mutable std::unordered_map<std::string, int> byLowerName_;
};

} // namespace rowsmith
