#include "model/diagram/card.h"

#include <algorithm>
#include <numeric>

namespace rowsmith {

Card cardOf(const Table& table) {
    const int count = static_cast<int>(table.columns.size());
    Card card{std::vector<int>(count)};
    std::iota(card.columns.begin(), card.columns.end(), 0);
    if (count > mostCardRows) {
        std::vector<int> rank(count, 2);
        for (const ForeignKey& key : table.foreignKeys) {
            for (const int column : key.columns)
                rank[column] = 1;
        }
        for (const int column : table.primaryKey)
            rank[column] = 0;
        std::ranges::stable_sort(card.columns, {}, [&](int column) { return rank[column]; });
        card.columns.resize(mostCardRows - 1);
        std::ranges::sort(card.columns);
        card.moreColumns = count - (mostCardRows - 1);
    }
    card.height = cardHeaderHeight + cardRowHeight * std::min(count, mostCardRows) + cardBottomPadding;
    return card;
}

} // namespace rowsmith
