#include "model/orphans.h"

#include <algorithm>

namespace rowsmith {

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

} // namespace rowsmith
