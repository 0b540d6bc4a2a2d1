#pragma once

#include "model/assume/limits.h"
#include "model/assume/meaning.h"
#include "model/statistics.h"

namespace rowsmith {

/// A column's statistics from its facts, its type and its meaning, before keys are considered.
ColumnStatistics assumeColumn(const Column& column, const Limits& limits, Meaning meaning, double rows);

/// Settles the range and the skew once `distinct` is known, so that the range has room for that many values.
void settleColumn(ColumnStatistics& statistics, const Column& column, const Limits& limits, double rows);

/// Whether its values are numbers or times, and so have a lowest and a highest.
bool hasRange(const Type& type);

/// The difference between neighbouring values as people write them: 1, a cent, a second or a day.
double naturalStep(const Type& type, const Limits& limits);

} // namespace rowsmith
