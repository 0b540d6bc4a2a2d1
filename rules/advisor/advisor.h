#pragma once

#include "model/progress.h"
#include "rules/plan/analysis.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

// Any thread may call these. The same input always gives the same result.

namespace rowsmith {

inline constexpr std::string_view advisedName = "advised";
/// The default storage budget, as a multiple of the mirror design's storage.
inline constexpr double defaultBudgetFactor = 3;

struct Advice {
    Design design; ///< Each HTable's note says why it is there.
    double workloadMs = 0;
    double storageBytes = 0;
    double budgetBytes = 0;
    bool cancelled = false; ///< It is the best that was found by then.
};

/// Finds the design of least estimated cost within a storage budget.
class Advisor {
public:
    /// `start` gives what is left behind or stays in SQL, and the pinned HTables and search indexes that the rest is
    /// designed around. Most of the work is done here, so further budgets are cheap. Throws Cancelled.
    Advisor(std::shared_ptr<const Scenario> scenario, const Design& start, const Progress& progress = {});
    ~Advisor();

    double mirrorBytes() const;
    /// The HTables that it chooses from.
    const std::vector<HTable>& candidates() const;

    /// Throws InputError if no design fits. When it is cancelled it returns the best design so far.
    Advice advise(std::optional<double> budgetBytes = {}, const Progress& progress = {});

    /// Advice at budgets from the least to where more buys nothing, each cheaper and larger than the one before.
    std::vector<Advice> curve(const Progress& progress = {});

private:
    class Search;
    std::unique_ptr<Search> search_;
};

struct SuggestedEdit {
    std::string title; ///< "Add orders_by_customer"
    std::string reason;
    Design design; ///< With this one edit made.
    double workloadMs = 0;
    double storageBytes = 0;
};

/// Single edits to the analysed design that add no error and fit the budget, by falling gain. Throws Cancelled.
std::vector<SuggestedEdit> suggestEdits(const Analysis& current, std::optional<double> budgetBytes = {},
                                        size_t most = 5, const Progress& progress = {});

} // namespace rowsmith
