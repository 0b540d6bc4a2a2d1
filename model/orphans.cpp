#include "model/orphans.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace rowsmith {
namespace {

/// The values of one integer column, where they lie close enough together for a bit each.
class IntegerSet {
public:
    static std::optional<IntegerSet> of(const RowFile& rows, int table, int column) {
        constexpr int64_t most = int64_t{1} << 28;
        IntegerSet set;
        bool dense = true;
        rows.forEachProjection(table, {column}, [&](const Row& row) {
            const auto* value = std::get_if<int64_t>(row.data());
            dense &= !value || (*value >= 0 && *value < most);
            if (value && dense) {
                if (*value >= std::ssize(set.bits_))
                    set.bits_.resize(std::min(*value * 2 + 1, most));
                set.bits_[*value] = true;
            }
        });
        return dense ? std::optional(std::move(set)) : std::nullopt;
    }

    bool has(int64_t value) const { return value >= 0 && value < std::ssize(bits_) && bits_[value]; }

private:
    std::vector<bool> bits_;
};

} // namespace

bool refersToNothing(const RowFile& rows, const Schema& schema, const ForeignKey& key, Row values) {
    if (std::ranges::any_of(values, isNull))
        return false;
    for (size_t i = 0; i < values.size(); ++i) {
        auto fitted = fitValue(values[i], schema.tables[key.table].columns[key.references[i]].type);
        if (!fitted)
            return true;
        values[i] = std::move(*fitted);
    }
    return !rows.hasMatch(key.table, key.references, values);
}

int64_t countOrphans(const RowFile& rows, const Schema& schema, int table, const ForeignKey& key,
                     const Progress& progress) {
    const Table& parent = schema.tables[key.table];
    const bool integers = key.columns.size() == 1 && schema.tables[table].columns[key.columns[0]].type.isInteger() &&
                          parent.columns[key.references[0]].type.isInteger();
    const auto known = integers ? IntegerSet::of(rows, key.table, key.references[0]) : std::nullopt;
    int64_t orphans = 0;
    Row lastFound;
    rows.forEachProjection(table, key.columns, [&](const Row& values) {
        progress.check();
        if (std::ranges::any_of(values, isNull) || values == lastFound)
            return;
        if (known ? known->has(std::get<int64_t>(values[0])) : !refersToNothing(rows, schema, key, values))
            lastFound = values;
        else
            ++orphans;
    });
    return orphans;
}

} // namespace rowsmith
