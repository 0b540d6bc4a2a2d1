#pragma once

#include "model/layout/layout.h"

#include <string>
#include <vector>

// Each gives a name for every HTable or family: its own if HBase takes that and no earlier one has it, and otherwise
// the nearest that is legal and free.

namespace rowsmith {

std::vector<std::string> legalHTableNames(const Design& design);
std::vector<std::string> legalFamilyNames(const HTableLayout& htable);

} // namespace rowsmith
