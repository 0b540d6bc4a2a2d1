#pragma once

#include "rules/query/binding/query.h"
#include "rules/query/syntax/tree.h"

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace rowsmith::query {

/// Something in a FROM clause: a use of a table, or a query.
struct Relation {
    std::string name;
    const Table* table = nullptr;
    int use = 0;
    std::shared_ptr<const Query> query;
    std::string alias; ///< The query's name in SQL.
    std::vector<std::string> renamed;
    bool nullExtended = false;

    int width() const;
    const std::string& columnName(int column) const;
    Term term(int column) const;
};

/// A column that a bare name or * can reach.
struct Field {
    int relation = 0;
    int column = 0;
    std::shared_ptr<const Term> value; ///< Stands in for the column, as after FULL JOIN ... USING.
};

/// A recursive common table while its branches are bound.
struct Recursion {
    std::string alias;
    std::shared_ptr<const Query> start; ///< Its first branch, once that is bound.
    const Select* branch = nullptr;     ///< The one that may read it now.
    int mentions = 0;
};

struct Scope;

/// One name of a WITH clause, and through `outer` those that were declared before it.
struct CommonName {
    const CommonTable* table = nullptr;
    std::shared_ptr<const CommonName> outer;
    Scope* scope = nullptr; ///< Where it was declared.
    Recursion* recursion = nullptr;
};

/// A mention of a column outside WHERE, GROUP BY and the aggregates.
struct LooseColumn {
    std::string sql;
    std::optional<Origin> origin;
    size_t offset = 0;
};

/// The names that one query block sees, and what has been met in it so far.
struct Scope {
    Scope* outer = nullptr;
    const Select* select = nullptr;
    std::shared_ptr<const CommonName> commonNames;
    std::vector<Relation> relations;
    std::vector<Field> fields;
    /// While an ON is bound, only what its join holds can be seen.
    size_t firstRelation = 0;
    size_t firstField = 0;

    int region = 0;
    std::string_view clause; ///< Set while aggregates may not stand here.
    bool windowsAllowed = false;
    bool aliasesVisible = false;
    bool aggregated = false;
    bool windowed = false;
    int summaries = 0; ///< The calls of aggregates and window functions.
    int reads = 0;
    std::vector<LooseColumn> looseColumns;
    std::optional<Origin> lastExtreme; ///< The column of the latest plain MIN or MAX.

    Term term(const Field& field) const;
    const std::string& nameOf(const Field& field) const;
    const Relation* findRelation(std::string_view name) const;
    /// Whether the term reads a query around this one, which SQLite forbids in GROUP BY and ORDER BY.
    bool readsOutside(const Term& term) const;
    /// Throws Refusal if the name fits several, or if the qualifier is here and has no such column.
    std::optional<Term> findColumn(const Expr& column) const;
    /// The position among `fields` from `first` up to `last`. Throws Refusal if the name fits several.
    std::optional<size_t> findField(std::string_view name, size_t first, size_t last, size_t offset) const;
    [[noreturn]] void refuseUnknown(const Expr& column) const;
};

/// Sets a variable until the end of the enclosing block.
template <typename T>
class Setting {
public:
    Setting(T& variable, std::type_identity_t<T> value)
        : variable_(variable), old_(std::exchange(variable, std::move(value))) {}
    Setting(const Setting&) = delete;
    ~Setting() { variable_ = std::move(old_); }

private:
    T& variable_;
    T old_;
};

} // namespace rowsmith::query
