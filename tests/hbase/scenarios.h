#pragma once

#include "tests/hbase/script.h"

namespace rowsmith::lsm {

enum class Size { Small, Full };

/// Adds the whole comparison: files in every format, random histories, and the cost of reads. The same size and seed
/// give the same steps. After a change to the small script, renew the recording with `compare --record`.
void addScenarios(Script& script, Size size, int seed);

} // namespace rowsmith::lsm
