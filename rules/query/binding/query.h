#pragma once

#include "rules/query/typing/term.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace rowsmith::query {

struct Output {
    std::string name;
    Term term;
    bool summarises = false; ///< It holds an aggregate or a window function.
};

/// A bound SELECT. It becomes text only at the end, when it is known which of its outputs anybody reads.
struct Query {
    /// A stretch of the FROM clause, and the derived table that follows it, if any.
    struct Source {
        std::string text;
        std::shared_ptr<const Query> derived;
        std::string alias;
    };

    std::string with;
    bool distinct = false;
    std::vector<Output> outputs; ///< In SQL they are o0, o1, ...
    std::vector<Source> from;
    std::string filters; ///< WHERE, GROUP BY and HAVING.
    std::string ending;  ///< ORDER BY and LIMIT.

    int region = 0;
    bool singleRow = false; ///< An aggregate with no GROUP BY.
    bool plain = false;     ///< Each of its rows comes from one row of its FROM.
    std::vector<int> drivers;
    std::vector<OrderTerm> order;
    bool moreOrder = false;
    std::optional<Term> limit;
    std::optional<Term> skip;
    std::optional<OrderTerm> extreme; ///< It is a lone MIN or MAX, which this order finds first.

    /// Leaves out the plain columns that `reader` does not mention as `alias`.oN. Without an alias all are kept.
    std::string sql(std::string_view reader = {}, std::string_view alias = {}) const;
};

/// Whether the SQL reads a column, given as u0.c1 or d0.o1.
bool mentions(std::string_view sql, const std::string& column);

/// Whether the term is just a column of a table or of a derived table.
bool isPlainColumn(const Term& term);

/// A SELECT's text as an item of FROM.
std::string derivedTable(const std::string& select, std::string_view alias, bool limited);

/// Output `index` as a column of the derived table `alias`.
Term outputOf(const Query& query, size_t index, const std::string& alias);

/// Adds to each use the columns that the SQL mentions.
void collectColumns(std::string_view sql, std::vector<TableUse>& uses);

} // namespace rowsmith::query
