#pragma once

#include "rules/checks/finding.h"
#include "rules/plan/analysis.h"

#include <vector>

namespace rowsmith {

/// Whether the node's rows are cells of another's row, and it is the outermost such on its branch.
bool isNestedChild(const Layout& layout, NodeRef node);

/// The bytes that a nested child and all beneath it take in the fullest row.
double fullestBytes(const Analysis& analysis, NodeRef child);

/// Ways to give a nested child rows of its own, in the order that the workload reads them.
std::vector<Remedy> narrowingRow(const Analysis& analysis, NodeRef child);

} // namespace rowsmith
