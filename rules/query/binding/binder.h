#pragma once

#include "rules/query/binding/comparisons.h"
#include "rules/query/binding/deduction.h"
#include "rules/query/binding/scope.h"
#include "rules/query/typing/operators.h"

#include <string>
#include <vector>

namespace rowsmith::query {

/// Walks one statement, resolving its names. It serves a single call of bind(), and throws Refusal.
class Binder {
public:
    Binder(const Schema& schema, const ParsedStatement& parsed);

    BoundStatement bind();

private:
    struct SortTerm {
        Term term;
        std::optional<size_t> output; ///< Where it is an output that is more than a plain column.
        bool descending = false;
        bool nullsFirst = true;
    };

    /// Where a SELECT stands.
    struct Place {
        Scope* outer = nullptr;
        std::shared_ptr<const CommonName> commonNames;
        int region = -1;
        Recursion* recursion = nullptr; ///< Set if it is the body of a common table that may read itself.
        bool existence = false;         ///< Only whether it has rows is asked.
    };

    // binder.cpp
    void describeResult(const Query& query);
    void finishes(const std::string& work);

    // bind_expression.cpp
    Term value(const Expr& expr);
    Term operand(const Expr& expr);
    Term bareValue(const Expr& expr);
    std::vector<Term> values(std::span<const Expr> exprs);
    std::vector<Term> row(const Expr& expr);
    Truth condition(const Expr& expr);
    Truth anyOf(const Expr& expr);
    Term column(const Expr& expr);
    Term choice(const Expr& expr);
    Term chosen(const std::vector<std::string>& conditions, std::vector<Term> results);
    Term castOf(const Expr& expr);
    Term collate(const Expr& expr);
    void noteRead(const Term& term);
    void lendColumn(const std::vector<Term>& columns, const Expr& other);

    // bind_call.cpp
    Term call(const Expr& expr);
    Term conditionalCall(const Expr& expr);
    Term aggregate(const Expr& expr);
    std::string windowSql(const Window& window, size_t offset);
    std::string frameBound(const Window::Bound& bound);
    std::string joinOrder(const std::vector<SortKey>& keys);

    // bind_subquery.cpp
    Query subquery(const Select& select, bool existence = false);
    Truth exists(const Expr& expr);
    Term scalar(const Expr& expr, Query query);
    Truth compareWithScalar(const Expr& expr);
    Truth inSubquery(const Expr& expr);
    Truth comparedWithSome(const Expr& expr);

    // bind_from.cpp
    void bindFrom(const std::vector<FromItem>& items, Query& query);
    void bindItem(const FromItem& item, Query& query);
    void bindJoin(const FromItem& join, Query& query);
    std::string joinUsing(const FromItem& join, size_t firstField, size_t firstRight);
    Relation namedRelation(const FromItem& item);
    Relation commonRelation(const std::shared_ptr<const CommonName>& name, const FromItem& item);
    Relation derivedRelation(Query query);
    int findTable(const FromItem& item) const;
    std::string require(const Expr& expr, std::string_view clause);
    std::string newAlias();

    // bind_select.cpp
    Query bindSelect(const Select& select, Place place);
    Scope scopeFor(const Select& select, const Place& place);
    void bindBlock(const Select& select, bool existence, Query& query);
    void bindWhere(const Select& select, Query& query);
    bool takeRowLimit(const Expr& conjunct, Query& query);
    void bindOutputs(const Select& select, Query& query);
    void bindGroups(const Select& select, Query& query);
    void checkGrouped(const std::vector<Term>& keys) const;

    // bind_ending.cpp
    void bindEnding(const Select& select, Query& query);
    std::optional<size_t> outputNamed(const Expr& expr, const Query& query) const;
    std::vector<SortTerm> sortTerms(const std::vector<SortKey>& keys, const Query* query);
    std::string sortSql(const std::vector<SortTerm>& terms, bool byPosition = false) const;
    std::optional<Term> rowCount(const std::optional<Expr>& expr, Parameter::Role role);
    void keepRanked(Query& query, std::vector<SortTerm>& order, const std::string& rank, const std::string& most);
    void describeOrder(const std::vector<SortTerm>& order, Query& query) const;

    // bind_compound.cpp
    void bindValues(const Select& select, Query& query);
    void bindCompound(const Select& select, const Place& place, Query& query);
    std::vector<Term> unifyBranches(std::vector<Query>& branches, const Recursion* recursion);
    void readFrom(Query inner, Query& query);
    Query wrapped(Query inner);

    // bind_write.cpp
    Query bindInsert();
    std::vector<int> insertedColumns() const;
    std::vector<Term> insertedRows(std::vector<int>& columns, Query& query);
    std::vector<Term> selectedRows(const std::vector<int>& columns, Query& query);
    void bindComputed(std::vector<Term> row, Query& query);
    void assign(int column, Term stored, Query& query);
    Term stored(const Expr& expr, int column);
    Term stored(Term term, int column);
    Term declared(const std::string& sql, int column, std::string_view what);
    int writtenColumn(const WrittenColumn& column) const;
    const Table& writtenTable() const { return schema_.tables[statement_.write->table]; }

    // bind_change.cpp
    Query bindChange();
    std::vector<FromItem> changeSources() const;
    void bindAssignments(const Relation& target, Query& query);
    std::optional<int> addedOperand(const Expr& expr, int column);

    const Schema& schema_;
    const ParsedStatement& parsed_;
    BoundStatement statement_;
    Typing typing_;
    Comparisons comparisons_;
    Deduction deduction_;
    Scope* scope_ = nullptr;
    std::vector<ColumnRef> reads_; ///< Every mention of a base column so far.
    int varying_ = 0;              ///< Counts the mentions of anything that is not known before rows are read.
    int aliases_ = 0;
    int depth_ = 0;
};

/// The name under which a FROM item can be mentioned.
inline const std::string& exposedName(const FromItem& item) {
    return item.alias.empty() ? item.name : item.alias;
}

/// The conditions that are joined by AND at the top of `expr`.
std::vector<const Expr*> conjunctsOf(const Expr& expr);

} // namespace rowsmith::query
