#pragma once

#include "engine/sample/random.h"
#include "engine/sample/row_index.h"
#include "engine/sample/sample.h"
#include "engine/sample/terms.h"

#include <vector>

namespace rowsmith {

struct JoinedRow {
    Drawn drawn;
    std::vector<const Row*> rows; ///< For each use; null where none was found.
    int flaws = 0;                ///< The joins and conditions that these rows fail.
};

/// Looks for one joined row of a statement, and draws the parameters of its conditions from that row.
class WitnessSearch {
public:
    WitnessSearch(const Sample& sample, const BoundStatement& statement);

    /// The first without flaws, or else the best of several tries.
    JoinedRow find(Random& random) const;

private:
    struct Step {
        int use = 0;
        std::vector<const Link*> links; ///< To the uses before it.
        bool required = false;          ///< The join needs a match, or one is wanted for the parameters' sake.
        /// For a step with no links: the combinations of its equality columns that some acceptable row has.
        const RowIndex* starts = nullptr;
        std::vector<uint32_t> openGroups;
    };

    void addStep(int use, const std::vector<bool>& visited);
    JoinedRow attempt(bool tight, Random& random) const;
    RowIndex::Group candidates(const Step& step, const JoinedRow& joined, Random& random) const;
    bool passes(int use, const Row& row, const Drawn& drawn) const;
    bool joins(const Step& step, const Row& row, const JoinedRow& joined) const;
    const Table& tableOf(int use) const { return sample_.schema().tables[statement_.uses[use].table]; }
    const std::vector<Row>& rowsOf(int use) const { return sample_.rows(statement_.uses[use].table); }

    const Sample& sample_;
    const BoundStatement& statement_;
    std::vector<std::vector<Term>> terms_;
    std::vector<Step> steps_;
};

} // namespace rowsmith
