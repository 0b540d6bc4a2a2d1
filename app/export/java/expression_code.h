#pragma once

#include "rules/query/bound_statement.h"
#include "rules/query/syntax/tree.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace rowsmith::javagen {

/// Java for an SQL expression: an Output of the generated class, or a plain value.
struct Typed {
    std::string code;
    std::optional<Type> type;           ///< Unset for NULL.
    std::optional<Collation> collation; ///< Unset for a text that comes from no column.
    bool isColumn = false;

    /// A Column of the generated class that compares as this does.
    std::string columnCode() const;
};

/// Writes a statement's expressions in Java. Whatever the class would not work out just as the source does, such as a
/// comparison that needs a conversion, throws Unsupported.
class ExpressionCode {
public:
    /// `parameters` are the method's. All must outlive it.
    ExpressionCode(const Schema& schema, const BoundStatement& statement, const query::ParsedStatement& parsed,
                   const std::vector<std::string>& parameters)
        : schema_(schema), statement_(statement), parsed_(parsed), parameters_(parameters) {}

    /// The variables that stand for the statement's uses. Until they are given, no column can be read.
    void nameUses(std::vector<std::string> uses) { uses_ = std::move(uses); }

    /// A literal takes the type of what it stands `beside`.
    Typed value(const query::Expr& expr, const std::optional<Type>& beside = {}) const;
    std::string condition(const query::Expr& expr) const;
    Typed column(ColumnRef column) const;
    std::optional<ColumnRef> findColumn(const query::Expr& expr) const;
    /// The same, where the value is to be sorted.
    Typed ordered(Typed value) const;

    /// A plain value for an operand that stands beside a value of this type.
    std::string operand(const Operand& operand, const Type& type) const;

    /// Whether the uses' predicates and the links between them leave nothing of the ON and WHERE conditions to test.
    bool isDescribed() const;

    const query::ParsedStatement& parsed() const { return parsed_; }

private:
    bool in(Dialect dialect) const { return schema_.dialect == dialect; }
    Typed constant(const query::Expr& expr, const std::optional<Type>& beside) const;
    Typed parameter(int index) const;
    std::vector<Typed> alike(const std::vector<const query::Expr*>& exprs,
                             const std::optional<Type>& beside = {}) const;
    Typed choice(std::vector<Typed>& results) const;
    Typed derivedText(std::string code, const std::vector<Typed>& parts) const;
    std::string comparison(const query::Expr& left, std::string_view how, const query::Expr& right) const;
    std::string rowComparison(const query::Expr& left, std::string_view how, const query::Expr& right) const;
    std::string like(const query::Expr& expr) const;
    Typed operation(const query::Expr& expr, const std::optional<Type>& beside) const;
    Typed concatenation(const query::Expr& expr, bool skipsNulls) const;
    Typed conditional(const query::Expr& expr, const std::optional<Type>& beside) const;
    Typed call(const query::Expr& expr, const std::optional<Type>& beside) const;
    Typed aggregate(const query::Expr& expr) const;
    std::string fixedOperand(const Operand& operand, const Type& type) const;
    std::string computedOperand(const Operand& operand, const Type& type) const;

    const Schema& schema_;
    const BoundStatement& statement_;
    const query::ParsedStatement& parsed_;
    const std::vector<std::string>& parameters_;
    std::vector<std::string> uses_;
};

/// Whether the class can compare values of the two, or store the one as the other.
bool sameFamily(const Type& one, const Type& other);

/// The first expression within this one, or it itself, that passes the test. It does not enter subqueries.
const query::Expr* findWithin(const query::Expr& expr, const std::function<bool(const query::Expr&)>& test);

} // namespace rowsmith::javagen
