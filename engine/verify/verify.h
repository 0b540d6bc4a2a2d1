#pragma once

#include "engine/load/sample_store.h"
#include "engine/run/backend.h"

#include <string>
#include <vector>

namespace rowsmith {

struct Difference {
    std::string subject; ///< A table, an HTable or a statement.
    std::string message;
};

struct StatementTrial {
    std::string name;
    int runs = 0;
    int withRows = 0; ///< Runs that found or changed a row.
    int refused = 0;  ///< Runs that the source refuses too.
};

struct Verification {
    std::vector<Difference> differences;
    std::vector<StatementTrial> trials;
    int64_t rows = 0; ///< Source rows that were looked for.

    /// A sentence, after a space, on the statements that no run put to the test. Empty if there are none.
    std::string caveat() const;
};

struct VerifyOptions {
    int runs = 20; ///< Sets of parameters for each statement.
    uint64_t seed = 1;
};

/// Rebuilds every row of the sample from the stored design, runs every statement, and compares each result or effect
/// with the source's. The writes are undone by the store's next load.
Verification verifyDesign(const Analysis& analysis, SampleStore& store, const VerifyOptions& options = {},
                          const Progress& progress = {});

/// The same for a store that holds the design already and must not be changed, so writes are left out.
Verification verifyStored(const Analysis& analysis, const Sample& sample, Backend& backend,
                          const VerifyOptions& options = {}, const Progress& progress = {});

} // namespace rowsmith
