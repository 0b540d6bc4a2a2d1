#pragma once

#include "model/design.h"
#include "model/names.h"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith {

struct Analysis;

/// An error means that data or answers would be wrong. It cannot be accepted, and blocks data export and deployment.
enum class Severity { Error, Warning, Note };

template <>
struct EnumNames<Severity> {
    static constexpr std::array values{"error", "warning", "note"};
};

/// Where a click on a finding goes. Each index is -1 where it does not apply; all are for the design as a whole.
struct Subject {
    std::string label; ///< "orders_by_customer", "orders.placed_at", "latest_orders"
    int htable = -1;
    int family = -1;    ///< Of that HTable.
    int node = -1;      ///< Of that HTable's layout.
    bool key = false;   ///< It is about that node's row key, or the key of a nested child.
    int table = -1;     ///< Of the source.
    int column = -1;    ///< Of that table.
    int statement = -1; ///< Of the workload.
    int searchIndex = -1;
    bool relational = false; ///< It is about the tables that stay in SQL, as a whole.
};

/// An edit that should clear a finding. rules/checks/fixes.h tries it out before anyone is offered it.
struct Remedy {
    std::string title;
    std::function<void(Design&)> edit;
    bool leavesBehind = false; ///< It appends Omissions, whose reason the user gives.
};

struct Finding {
    std::string id;        ///< "rule:name[:name]". Made of names alone, so it outlives edits to anything else.
    std::string_view rule; ///< RuleInfo::id
    Severity severity = Severity::Warning;
    Subject subject;
    std::string message; ///< Plain text: what goes wrong in this design, with its own numbers.
    double effect = 0;   ///< The share of the workload's time that it bears on, from 0 to 1.
    bool accepted = false;
    std::string acceptedReason;
    /// Empty if no edit of the design can help. It takes the analysis that the finding came from, which must outlive
    /// the result. Nothing is worked out until it is called; call offeredFixes and not this.
    std::function<std::vector<Remedy>(const Analysis&)> remedies;
};

/// The findings of one rule that have one severity, and are all accepted or all not.
struct FindingGroup {
    std::string_view rule;
    Severity severity = Severity::Warning;
    bool accepted = false;
    double effect = 0; ///< The largest among them.
    int first = 0;     ///< They are this run of Findings::all.
    int count = 0;
};

struct Findings {
    /// Group after group, and within a group by falling effect.
    std::vector<Finding> all;
    /// Errors, warnings, notes, and last what is accepted; each by falling effect.
    std::vector<FindingGroup> groups;
    int errors = 0;
    int warnings = 0; ///< Not counting those that are accepted.
    int notes = 0;

    /// Null if there is none.
    const Finding* find(std::string_view id) const;
};

} // namespace rowsmith
