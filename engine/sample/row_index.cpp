#include "engine/sample/row_index.h"

#include "model/collation.h"
#include "model/mix.h"
#include "model/value_hash.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace rowsmith {
namespace {

bool sameValue(const Value& one, const Value& other, const Collation& collation) {
    if (one == other)
        return true;
    const auto* left = std::get_if<std::string>(&one);
    const auto* right = std::get_if<std::string>(&other);
    return left && right && collation.folds() && foldText(*left, collation) == foldText(*right, collation);
}

} // namespace

template <typename ValueAt, typename FirstRow>
std::pair<size_t, uint32_t> RowIndex::locate(const ValueAt& valueAt, const FirstRow& firstRow) const {
    uint64_t hash = 0;
    for (size_t i = 0; i < columns_.size(); ++i)
        hash = mix(hash + hashValue(valueAt(i), table_.column(columns_[i]).collation));
    const auto check = static_cast<uint32_t>(hash >> 32);
    const auto holds = [&](const Row& row) {
        for (size_t i = 0; i < columns_.size(); ++i) {
            if (!sameValue(row[columns_[i]], valueAt(i), table_.column(columns_[i]).collation))
                return false;
        }
        return true;
    };
    size_t at = hash & (slots_.size() - 1);
    while (slots_[at].group != none && (slots_[at].hash != check || !holds(rows_[firstRow(slots_[at].group)])))
        at = (at + 1) & (slots_.size() - 1);
    return {at, check};
}

RowIndex::RowIndex(const Table& table, const std::vector<Row>& rows, std::vector<int> columns)
    : table_(table), rows_(rows), columns_(std::move(columns)), slots_(std::bit_ceil(rows.size() * 3 / 2 + 2)) {
    std::vector<uint32_t> groups(rows.size(), none);
    std::vector<uint32_t> firstRows;
    for (uint32_t position = 0; position < rows.size(); ++position) {
        const Row& row = rows[position];
        if (std::ranges::any_of(columns_, [&](int column) { return isNull(row[column]); }))
            continue;
        const auto [at, check] = locate([&](size_t i) -> const Value& { return row[columns_[i]]; },
                                        [&](uint32_t number) { return firstRows[number]; });
        if (slots_[at].group == none) {
            slots_[at] = {check, static_cast<uint32_t>(firstRows.size())};
            firstRows.push_back(position);
            starts_.push_back(0);
        }
        groups[position] = slots_[at].group;
        ++starts_[groups[position]];
    }
    // Each start is first its group's end, and moves back as the group is filled from behind.
    starts_.push_back(0);
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    positions_.resize(starts_.back());
    for (auto position = static_cast<uint32_t>(rows.size()); position-- > 0;) {
        if (groups[position] != none)
            positions_[--starts_[groups[position]]] = position;
    }
}

RowIndex::Group RowIndex::find(std::span<const Value> values) const {
    const size_t at = locate([&](size_t i) -> const Value& { return values[i]; },
                             [&](uint32_t number) { return positions_[starts_[number]]; })
                          .first;
    return slots_[at].group == none ? Group{} : group(slots_[at].group);
}

} // namespace rowsmith
