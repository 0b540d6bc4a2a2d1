#pragma once

#include "model/relationships.h"
#include "rules/plan/analysis.h"

#include <vector>

namespace rowsmith {

/// How one foreign key is stored.
struct Arrangement {
    enum class Kind { Separate, KeyedByParent, Merged, Tall, References, ParentCopied };

    Relationship relationship;
    Kind kind = Kind::Separate;
    bool ownFamily = false;
    int alsoCopy = -1; ///< Another foreign key of the child, whose parent is copied into each of its rows.
};

/// The analysed design with whatever it has along these foreign keys taken apart and put together as asked. They all
/// belong to one child table. Nothing that the design held is lost.
Design arranged(const Analysis& analysis, const std::vector<Arrangement>& arrangements);

} // namespace rowsmith
