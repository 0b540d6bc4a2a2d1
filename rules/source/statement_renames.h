#pragma once

#include "model/schema.h"
#include "model/workload.h"

namespace rowsmith {

/// Respells statements after tables or columns were renamed. The schemas have the same shape. A statement is changed
/// only if it then means exactly what it did.
Workload followRenames(Workload workload, const Schema& before, const Schema& after);

} // namespace rowsmith
