#pragma once

#include "engine/remote/cluster.h"
#include "engine/verify/verify.h"

#include <vector>

namespace rowsmith {

/// Raises each of the layout's counters to the highest id among the rows. None is ever lowered.
void raiseSequences(Cluster& cluster, const Layout& layout, const RowSource& rows);

/// The counters that would hand out an id which a row has.
std::vector<Difference> checkSequences(Cluster& cluster, const Layout& layout, const RowSource& rows);

} // namespace rowsmith
