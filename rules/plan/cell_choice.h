#pragma once

#include "model/layout/layout.h"
#include "rules/plan/read_plan.h"

#include <vector>

namespace rowsmith {

/// How an access asks HBase for its cells.
struct CellChoice {
    enum class Family { Unread, Whole, NamedColumns };

    std::vector<Family> families;
    /// A filter on qualifiers picks among the cells. HBase then reads every family for every row, even for those that
    /// a filter on values drops.
    bool filtersQualifiers = false;
};

CellChoice chooseCells(const HTableLayout& htable, const Access& access);

} // namespace rowsmith
