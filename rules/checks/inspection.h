#pragma once

#include "rules/checks/finding.h"
#include "rules/checks/support/traffic.h"
#include "rules/plan/analysis.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith {

/// One run of the rules over a design: what they look at, and where their findings go.
class Inspection {
public:
    explicit Inspection(const Analysis& inspected);

    const Analysis& analysis;
    const Schema& schema;
    const Design& design;
    const Layout& layout;

    /// Worked out on first use, which the rules that raise errors never need.
    const Traffic& traffic();

    /// A copy of the design for trials to edit, so that each need not make its own. They leave it as they found it.
    Design& scratch();

    /// The HTables whose root is known.
    const std::vector<int>& htables() const { return htables_; }
    /// The nodes that the design asks for, which leaves out homes.
    const std::vector<NodeRef>& nodes() const { return nodes_; }
    const std::vector<Statement>& statements() const { return analysis.scenario->workload->statements; }
    const ColumnStatistics& statistics(int table, int column) const;
    double rows(int table) const { return analysis.scenario->statistics.tables[table].rows; }

    /// The HTable's name if that is legal and its own, and else one that is. Ids use it, so renaming keeps them.
    const std::string& legalName(int htable) const { return legalNames_[htable]; }

    Subject aboutDesign() const;
    Subject aboutHTable(int htable) const;
    Subject aboutFamily(int htable, int family) const;
    Subject aboutNode(NodeRef node) const;
    Subject aboutKey(NodeRef node) const;
    Subject aboutKeyField(NodeRef node, const KeyField& field) const;
    Subject aboutCell(NodeRef node, const CellLayout& cell) const;
    Subject aboutTable(int table, int column = -1) const;
    Subject aboutSearchIndex(int index) const;
    Subject aboutStatement(int statement, int htable = -1) const;

    /// `detail` tells apart the findings of one rule about one subject. The result is good until the next call.
    Finding& raise(Severity severity, Subject subject, std::string message, std::string_view detail = {});

    /// Those of the rules that have run so far.
    const std::vector<Finding>& findings() const { return findings_; }

    void beginRule(std::string_view rule) { rule_ = rule; }
    std::vector<Finding> takeFindings() { return std::move(findings_); }

private:
    std::string idOf(const Subject& subject, std::string_view detail) const;

    std::vector<int> htables_;
    std::vector<NodeRef> nodes_;
    std::vector<std::string> legalNames_;
    std::optional<Traffic> traffic_;
    std::optional<Design> scratch_;
    std::string_view rule_;
    std::vector<Finding> findings_;
};

} // namespace rowsmith
