#pragma once

#include "rules/query/syntax/respelling.h"

#include <memory>
#include <string_view>
#include <vector>

namespace rowsmith::query {

/// A place in libpg_query's tree, which leaves out every field that is zero, false or empty. A missing node acts so.
class Node {
public:
    Node() = default;
    explicit Node(const void* value) : value_(value) {}

    explicit operator bool() const { return value_ != nullptr; }
    Node operator[](std::string_view field) const;
    /// An array's elements.
    std::vector<Node> items() const;
    std::string_view text() const;
    int integer() const;

    /// The kind and the fields of a node that names its kind: {"ColumnRef": {...}}.
    std::string_view kind() const;
    Node body() const;

private:
    const void* value_ = nullptr;
};

class ParseTree {
public:
    /// Throws Refusal for a syntax error.
    explicit ParseTree(Respelling& respelling);
    ~ParseTree();

    Node statement() const;

private:
    struct Document;
    std::unique_ptr<Document> document_;
};

} // namespace rowsmith::query
