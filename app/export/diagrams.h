#pragma once

#include "rules/plan/analysis.h"

#include <string>

namespace rowsmith {

/// The ER diagram as the project has it laid out.
std::string sourceSvg(const Project& project);

/// A card for each HTable, with its key, families, members and columns.
std::string designSvg(const Analysis& analysis);

} // namespace rowsmith
