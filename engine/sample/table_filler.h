#pragma once

#include "engine/sample/skeleton.h"

#include <vector>

namespace rowsmith {

struct FillStage {
    int table = 0;
    std::vector<bool> columns;                  ///< Those to fill now.
    std::vector<const ForeignKey*> foreignKeys; ///< Those to meet now. What they refer to is filled already.
};

/// Gives the stage's columns their codes, and removes the rows for which its keys leave no room.
void fillTable(Skeleton& skeleton, FillStage stage, uint64_t seed, const Progress& progress);

} // namespace rowsmith
