#pragma once

#include "engine/outside/row_request.h"
#include "model/layout/layout.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// How rows become documents and conditions become queries, for every search engine alike (docs/search.md). Terms, ids
// and field names are made of lower-case letters, digits and "-", so no engine can take one for syntax.

namespace rowsmith {

struct SearchField {
    std::string name;
    int column = 0;
    bool grams = false; ///< It has the runs of three characters in the value. Otherwise one term, for the whole value.
};

/// Passes a document that has one of the `terms` in the field or, if there are none, a term in [from, before).
struct TermTest {
    int field = 0;
    std::vector<std::string> terms;
    std::string from;
    std::string before;
};

struct TermQuery {
    std::vector<TermTest> all;
    std::vector<std::vector<TermTest>> any; ///< Unless it is empty, one of these must pass whole too. None is empty.
};

/// The documents of one index. It keeps no reference to its arguments.
class DocumentFormat {
public:
    /// Throws InputError for an index that cannot be built.
    DocumentFormat(const Schema& schema, const SearchIndexLayout& index);

    const std::vector<SearchField>& fields() const { return fields_; }
    /// Differs between two indexes whose documents cannot stand for each other.
    const std::string& signature() const { return signature_; }

    /// Throws InputError if the row's identity has more than 16,000 bytes.
    std::string id(const Row& row) const;
    /// A row that is NULL but for its identity, or nothing if no row could have this id.
    std::optional<Row> identityOf(std::string_view id) const;

    /// Appends the row's terms for the field, each with `lead` before it and a space after it. NULL has none.
    void appendTerms(std::string& out, const SearchField& field, const Row& row, std::string_view lead = {}) const;

    /// Nothing if no row can pass. It has at most 500 tests, which is within what Solr allows.
    std::optional<TermQuery> query(const RowCondition& condition) const;

private:
    std::optional<std::vector<TermTest>> tests(const std::vector<ValueTest>& conjunction) const;

    std::string name_;
    std::vector<Column> columns_; ///< All of the table's, with its surrogate.
    std::vector<int> identity_;
    std::vector<int> indexed_;
    std::vector<SearchField> fields_;
    std::string signature_;
};

} // namespace rowsmith
