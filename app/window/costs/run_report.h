#pragma once

#include "engine/run/sample_runner.h"

#include <QVariant>

// A run in the words of the Queries page.
namespace rowsmith::ui {

/// The steps with their rows in and out: measured if there is an `outcome` and the step is one of the read's.
QVariantList stepCards(const Analysis& analysis, const Plan& plan, const Outcome* outcome);

/// What the search engine, the SQL database and HBase each sent. Empty if only HBase had a part.
QStringList sideBadges(const Cost& cost);

/// The "columns", each with its width in letters, and the first of the "rows".
QVariantMap resultTable(const Plan& plan, const Outcome& outcome);

QList<QVariantMap> parameterFields(const Schema& schema, const BoundStatement& statement, const Row& values,
                                   const std::map<std::string, std::string>& given);

struct RunCosts {
    Cost measured;
    Cost estimated;
};

/// A line for each counter. `before` is the same run under the last design.
QVariantList costLines(const RunCosts& costs, const RunCosts* before, bool writes);

/// The "text" that sums the run up, and what its first figure "was" under the last design.
QVariantMap runSummary(const Plan& plan, const Outcome& outcome, const RunCosts* before);

} // namespace rowsmith::ui
