#pragma once

#include "rules/advisor/candidates.h"

#include <vector>

namespace rowsmith {

/// For each candidate, whether a design has it.
using Choice = std::vector<bool>;

/// All candidates laid out once, so that any choice of them can be planned without building its design.
class Workbench {
public:
    Workbench(const std::shared_ptr<const Scenario>& scenario, const Design& start, const Candidates& candidates);

    const Analysis& analysis() const { return analysis_; }
    const Scenario& scenario() const { return *analysis_.scenario; }
    int size() const { return static_cast<int>(tables_.size()); }

    /// The source tables that the candidate has nodes of.
    const std::vector<int>& tablesOf(int candidate) const { return tables_[candidate]; }
    /// The candidates that have a node of the table.
    const std::vector<int>& touching(int table) const { return touching_[table]; }
    /// The candidates that hold every row and column of the table. A design needs one, unless the list is empty.
    const std::vector<int>& holders(int table) const { return holders_[table]; }
    /// The candidates that keep the table's primary key unique. A design needs one, unless the list is empty.
    const std::vector<int>& claimers(int table) const { return claimers_[table]; }
    /// Whether the choice has a holder and a claimer of the table, where it needs them.
    bool keeps(const Choice& choice, int table) const;
    /// False for a candidate that has an error of its own, such as a row that is too large.
    bool isSound(int candidate) const { return sound_[candidate]; }

    const Choice& choice() const { return choice_; }
    void choose(const Choice& choice);
    void set(int candidate, bool chosen);

    /// On the chosen candidates.
    Plan plan(int statement) const { return planStatement(analysis_, scenario().statements[statement]); }

private:
    void findHolders(const Candidates& candidates);

    Analysis analysis_;
    Choice choice_;
    Choice sound_;
    std::vector<std::vector<int>> tables_;
    std::vector<std::vector<int>> touching_;
    std::vector<std::vector<int>> holders_;
    std::vector<std::vector<int>> claimers_;
};

} // namespace rowsmith
