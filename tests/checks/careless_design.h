#pragma once

#include "model/project.h"

#include <cstdint>

namespace rowsmith {

/// Lookups, ranges, joins and writes over the schema's own keys, with rates that span four orders of magnitude.
Workload randomWorkload(const Schema& schema, int statements, uint64_t seed);

/// The mirror design after random edits of every kind, good and bad.
Design carelessDesign(const Shared<Schema>& schema, int edits, uint64_t seed);

} // namespace rowsmith
