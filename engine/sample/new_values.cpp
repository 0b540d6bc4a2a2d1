#include "engine/sample/new_values.h"

#include "engine/sample/nearby.h"
#include "engine/sample/row_index.h"
#include "model/assume/column_defaults.h"
#include "model/assume/table_roles.h"
#include "model/index_list.h"

#include <algorithm>
#include <iterator>

namespace rowsmith {

ValueMaker plentifulValues(const Table& table, const Column& column, const Limits& limits, uint64_t salt) {
    constexpr double plenty = 100'000;
    Column bare = column;
    bare.facts = {.width = column.facts.width};
    const Meaning meaning = meaningOf(table, column);
    ColumnStatistics statistics = assumeColumn(bare, limits, meaning, plenty);
    if (!hasRange(column.type))
        statistics.distinct = isCategorical(meaning) && !table.isUnique({*table.findColumn(column.name)}, true)
                                  ? statistics.distinct
                                  : plenty;
    return {column, meaning, limits, statistics, salt};
}

NewValues::NewValues(const Sample& sample, int table, uint64_t seed)
    : sample_(sample), index_(table), table_(sample.schema().tables[table]), random_(seed),
      limits_(limitsOf(table_, sample.schema().dialect)), keys_(minimalKeys(table_)) {
    for (const ForeignKey& key : table_.foreignKeys) {
        if (hasColumns(key))
            foreignKeys_.push_back(&key);
    }
    std::ranges::stable_sort(foreignKeys_, std::greater(), [](const ForeignKey* key) { return key->columns.size(); });
}

bool NewValues::chooseParent(Drawn& row, const ForeignKey& key, const std::vector<int>& open) {
    const Table& parent = sample_.schema().tables[key.table];
    std::vector<int> fixed;
    Row values;
    bool excused = false;
    for (size_t i = 0; i < key.columns.size(); ++i) {
        const std::optional<Value>& value = row[key.columns[i]];
        excused |= value ? isNull(*value) : !contains(open, key.columns[i]);
        if (value && !isNull(*value)) {
            fixed.push_back(key.references[i]);
            values.push_back(fitValue(*value, parent.column(key.references[i]).type).value_or(Value{}));
        }
    }
    const RowIndex::Group parents = sample_.index(key.table, fixed).find(values);
    const Row* chosen = parents.empty() ? nullptr : &sample_.rows(key.table)[random_.pick(parents)];
    bool valid = true;
    for (size_t i = 0; i < key.columns.size(); ++i) {
        const int column = key.columns[i];
        if (row[column] || !contains(open, column))
            continue;
        const Type& type = table_.column(column).type;
        const Value value = chosen ? fitValue((*chosen)[key.references[i]], type).value_or(Value{}) : Value{};
        const bool usable = !isNull(value) && limits_[column].allows(value, type);
        row[column] = usable ? value : limits_[column].nullable ? Value{} : ordinaryValue(column);
        excused |= isNull(*row[column]);
        valid &= usable;
    }
    return excused || (chosen && valid);
}

Value NewValues::ordinaryValue(int column) {
    const std::vector<Row>& rows = sample_.rows(index_);
    if (meaningOf(table_, table_.column(column)) != Meaning::Written) {
        for (int draw = 0; draw < 8 && !rows.empty(); ++draw) {
            if (const Value& value = random_.pick(rows)[column]; !isNull(value))
                return value;
        }
    }
    return unusedValue(column);
}

/// Numbers and times go on from the highest; anything else is made up, and likely to be new.
Value NewValues::unusedValue(int column) {
    const Column& target = table_.column(column);
    const auto [highest, first] = highest_.try_emplace(column);
    const bool rises = hasRange(target.type) && limits_[column].choices.empty();
    if (first && rises) {
        for (const Row& row : sample_.rows(index_)) {
            if (compareValues(row[column], highest->second, target.type, target.collation) > 0)
                highest->second = row[column];
        }
    }
    if (const auto next = rises ? nearbyValue(highest->second, target.type, 1) : std::nullopt;
        next && limits_[column].allows(*next, target.type))
        return highest->second = *next;
    if (!makers_.contains(column))
        makers_.emplace(column, plentifulValues(table_, target, limits_[column], random_.next()));
    const ValueMaker& maker = makers_.at(column);
    if (rises && isNull(highest->second))
        return highest->second = maker.at(0);
    return maker.at(random_.below(maker.count()));
}

/// Nothing if a part of the key is NULL or unknown, so that it cannot clash.
std::optional<std::string> NewValues::keyText(const Drawn& row, size_t key) const {
    std::string text = std::to_string(key) + ':';
    for (const int column : keys_[key]) {
        if (!row[column] || isNull(*row[column]))
            return std::nullopt;
        appendMatchKey(text, *row[column], table_.column(column).collation);
    }
    return text;
}

bool NewValues::clashes(const Drawn& row, size_t key) const {
    const auto text = keyText(row, key);
    if (!text)
        return false;
    Row values;
    for (const int column : keys_[key])
        values.push_back(*row[column]);
    return taken_.contains(*text) || !sample_.index(index_, keys_[key]).find(values).empty();
}

bool NewValues::attempt(Drawn& row, const std::vector<int>& open) {
    const auto isOpen = [&](int column) { return contains(open, column); };
    for (const int column : open)
        row[column].reset();
    bool valid = true;
    for (const ForeignKey* key : foreignKeys_) {
        if (std::ranges::any_of(key->columns, isOpen))
            valid &= chooseParent(row, *key, open);
    }
    std::vector<int> plain;
    for (const int column : open) {
        if (!row[column]) {
            plain.push_back(column);
            row[column] = table_.isUnique({column}, true) ? unusedValue(column) : ordinaryValue(column);
        }
    }
    for (size_t key = 0; key < keys_.size(); ++key) {
        std::vector<int> movable;
        std::ranges::copy_if(keys_[key], std::back_inserter(movable),
                             [&](int column) { return contains(plain, column); });
        // The last part moves first, as a new line of an order does.
        for (; !movable.empty() && clashes(row, key); movable.pop_back())
            row[movable.back()] = unusedValue(movable.back());
    }
    for (size_t key = 0; key < keys_.size(); ++key)
        valid &= std::ranges::none_of(keys_[key], isOpen) || !clashes(row, key);
    return valid;
}

void NewValues::fill(Drawn& row, const std::vector<int>& open) {
    constexpr int tries = 500;
    bool valid = false;
    for (int i = 0; i < tries && !valid; ++i)
        valid = attempt(row, open);
    for (size_t key = 0; key < keys_.size(); ++key) {
        if (auto text = keyText(row, key))
            taken_.insert(std::move(*text));
    }
}

} // namespace rowsmith
