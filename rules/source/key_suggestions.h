#pragma once

#include "model/progress.h"
#include "model/project.h"

#include <string>
#include <vector>

namespace rowsmith {

/// A foreign key that the source does not declare but seems to have. addForeignKey accepts it.
struct KeySuggestion {
    int table = 0;
    ForeignKey key;     ///< Not `enforced`, unless a diagram's line stands for it.
    std::string title;  ///< "orders (customer_id) refers to customers (id)"
    std::string reason; ///< "the names match; joined in recent_orders"
};

/// Goes by names, types and the workload's joins, and drops what the project's own rows contradict. Where two tables
/// fit a column equally well, neither is suggested. The suggestions can be accepted together, in any order.
std::vector<KeySuggestion> suggestForeignKeys(const Project& project, const Progress& progress = {});

} // namespace rowsmith
