#pragma once

#include "app/export/java/declarations.h"
#include "rules/plan/analysis.h"

#include <functional>
#include <string>
#include <vector>

namespace rowsmith::javagen {

/// A Java expression for an operand that stands beside a value of this type. Throws Unsupported.
using OperandText = std::function<std::string(const Operand& operand, const Type& type)>;

/// The lines that describe a read plan to a Query named `query`.
class ReadCode {
public:
    ReadCode(const Declarations& declarations, const Analysis& analysis, const BoundStatement& statement,
             OperandText operandText, Names& variables);

    /// The uses with their conditions, and then the accesses. Each line starts with `indent`.
    std::string lines(const ReadPlan& plan, std::string_view indent) const;

    const std::string& use(int index) const { return uses_[index]; }
    const std::vector<std::string>& uses() const { return uses_; }
    /// A Term.
    std::string term(ColumnRef column) const;

private:
    const Table& tableOf(int use) const { return analysis_.schema().tables[statement_.uses[use].table]; }
    std::string operands(const Predicate& predicate, const Type& type) const;
    std::string condition(const Table& table, const Predicate& predicate) const;
    std::vector<std::string> accessCalls(const Access& access) const;
    std::vector<std::string> outsideCalls(const Access& access) const;

    const Declarations& declarations_;
    const Analysis& analysis_;
    const BoundStatement& statement_;
    OperandText operandText_;
    std::vector<std::string> uses_;
};

} // namespace rowsmith::javagen
