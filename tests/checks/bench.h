#pragma once

#include "rules/checks/fixes.h"

#include <QTest>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith {

/// A small project whose findings follow each change.
class Bench {
public:
    /// It starts with the mirror design and no workload.
    explicit Bench(const std::string& ddl);

    Bench& rows(std::string_view table, double count);
    Bench& facts(std::string_view table, std::string_view column, const ColumnFacts& facts);
    Bench& statement(std::string name, double rate, std::string sql, std::string transaction = {});
    /// The HTables of a design file, with ' for ".
    Bench& htables(std::string json);
    Bench& edit(const std::function<void(Design&)>& change);

    const Analysis& analysis();
    const Findings& findings();
    const Design& design() const { return project_.design(); }
    const Plan& plan(std::string_view statement);

    /// "error", "warning", "note" or "quiet": the gravest finding whose id is this one or goes on from it.
    QString verdict(std::string_view id);
    /// Those below throw if there is no such finding.
    const Finding& finding(std::string_view id);
    QString message(std::string_view id);
    std::vector<Fix> fixes(std::string_view id);
    /// Applies the first fix whose title holds the words. Throws if none does.
    Bench& fix(std::string_view id, std::string_view words = {});
    /// The ids and messages of all errors and warnings.
    QString complaints();

private:
    const Finding* gravest(std::string_view id);

    Project project_;
    bool stale_ = true;
    Analysis analysis_;
    Findings findings_;
};

} // namespace rowsmith

#define VERIFY_SAYS(text, words) QVERIFY2((text).contains(words), qPrintable(text))
