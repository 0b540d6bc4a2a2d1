#pragma once

#include "engine/sample/random.h"
#include "engine/sample/sample.h"
#include "engine/sample/terms.h"
#include "engine/sample/value_maker.h"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace rowsmith {

/// A maker of many plausible values for a column, whether or not its table has rows.
ValueMaker plentifulValues(const Table& table, const Column& column, const Limits& limits, uint64_t salt);

/// Draws what writes put into one table: foreign keys that exist, and keys that neither the sample nor an earlier draw
/// holds.
class NewValues {
public:
    NewValues(const Sample& sample, int table, uint64_t seed);

    /// Fills the `open` columns of a row. Its other values are taken as they stand; those that are unset are not known.
    void fill(Drawn& row, const std::vector<int>& open);

private:
    bool chooseParent(Drawn& row, const ForeignKey& key, const std::vector<int>& open);
    Value ordinaryValue(int column);
    Value unusedValue(int column);
    std::optional<std::string> keyText(const Drawn& row, size_t key) const;
    bool clashes(const Drawn& row, size_t key) const;
    bool attempt(Drawn& row, const std::vector<int>& open);

    const Sample& sample_;
    int index_;
    const Table& table_;
    Random random_;
    std::vector<Limits> limits_;
    std::vector<std::vector<int>> keys_;
    std::vector<const ForeignKey*> foreignKeys_;
    std::set<std::string> taken_;
    std::map<int, ValueMaker> makers_;
    std::map<int, Value> highest_;
};

} // namespace rowsmith
