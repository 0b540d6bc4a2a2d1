#pragma once

#include "engine/sample/random.h"
#include "engine/sample/sample.h"
#include "engine/sample/terms.h"

#include <vector>

namespace rowsmith {

/// One table use, with the row that the parameters should find there.
struct Witness {
    const Sample& sample;
    int table = 0;
    const std::vector<Term>& terms;
    const Row& row;
};

/// Draws the parameters of the witness's equalities and lists that are not drawn yet.
void drawEqualities(const Witness& witness, Drawn& drawn, Random& random);

/// Draws those of its ranges and patterns. A lone bound lies at the median of the rows that the equalities leave,
/// and so may shut the witness out; with `tight` it lies at the witness.
void drawRanges(const Witness& witness, const std::vector<Parameter>& parameters, bool tight, Drawn& drawn,
                Random& random);

} // namespace rowsmith
