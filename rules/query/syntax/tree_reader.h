#pragma once

#include "rules/query/syntax/parse_tree.h"
#include "rules/query/syntax/tree.h"

#include <string>
#include <string_view>
#include <vector>

namespace rowsmith::query {

/// Turns libpg_query's nodes into ours, and refuses those that have no counterpart.
class TreeReader {
public:
    TreeReader(std::string_view sql, const Respelling& respelling, Dialect dialect);

    ParsedStatement statement(Node node);

private:
    /// Counts a level of nesting while it lives.
    class Descent {
    public:
        explicit Descent(TreeReader& reader);
        Descent(const Descent&) = delete;
        ~Descent() { --reader_.depth_; }

    private:
        TreeReader& reader_;
    };

    // read_statement.cpp
    void numberParameters();
    Select select(Node node);
    std::shared_ptr<const Select> subselect(Node node);
    void readBranches(Node node, Select& result);
    void readItems(Node node, Select& result);
    std::vector<CommonTable> with(Node node);
    FromItem fromItem(Node node);
    FromItem namedTable(Node node);
    void readInsert(Node node, ParsedStatement& result);
    void readChange(Node node, ParsedStatement& result);
    std::vector<SortKey> sortKeys(Node list);
    Window window(Node node);
    std::vector<std::string> names(Node list) const;
    std::string spelled(std::string_view name) const;
    size_t offset(Node node);

    // read_expression.cpp
    Expr expression(Node node);
    std::optional<Expr> optionalExpression(Node node);
    std::vector<Expr> expressions(Node list);
    Expr bare(std::string_view kind, Node node);
    Expr constant(Node node);
    Expr operation(Node node);
    Expr symbolic(std::string name, Node node);
    Expr anyOf(const std::string& comparison, Node node);
    Expr sublink(Node node);
    Expr call(Node node);
    Expr caseOf(Node node);
    Expr cast(Node node);
    Expr column(Node node);
    std::string_view stretch(const Expr& expr) const;

    std::string_view sql_;
    const Respelling& respelling_;
    Dialect dialect_;
    std::vector<std::string> parameters_;
    std::vector<std::pair<size_t, int>> parameterAt_; ///< By offset.
    size_t lastOffset_ = 0;                           ///< Stands in for a node that has no location.
    int depth_ = 0;
};

} // namespace rowsmith::query
