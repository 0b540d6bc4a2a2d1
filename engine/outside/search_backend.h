#pragma once

#include "engine/outside/row_request.h"
#include "model/layout/layout.h"
#include "model/row_source.h"

#include <memory>
#include <span>
#include <vector>

namespace rowsmith {

/// A search engine. A document stands for one version of a row: its identity together with its indexed values. So a
/// write can add the new version first and remove the old one last, and wherever it fails the index has too much and
/// never too little.
///
/// Rows are whole in the table's identity and the index's columns. Calls throw InputError, naming the server and the
/// cause, and also if the index is not there, is half built or was built for other columns. For one thread at a time.
class SearchBackend {
public:
    virtual ~SearchBackend() = default;

    /// Makes the index anew, with a document for each row of its table.
    virtual void build(const Schema& schema, const SearchIndexLayout& index, const RowSource& rows,
                       const Progress& progress) = 0;
    virtual int64_t count(const Schema& schema, const SearchIndexLayout& index) = 0;

    /// The identities of the matching documents, in any order. Counts `searches` and `searchHits`. An empty condition
    /// gives them all.
    virtual std::unique_ptr<RowCursor> search(const Schema& schema, const SearchIndexLayout& index,
                                              const RowCondition& condition) = 0;

    /// Says of each row whether the index has the document of exactly this version.
    virtual std::vector<bool> has(const Schema& schema, const SearchIndexLayout& index, std::span<const Row> rows) = 0;
    /// Searches see the documents once it returns. One that is there already stays one.
    virtual void add(const Schema& schema, const SearchIndexLayout& index, std::span<const Row> rows) = 0;
    /// Searches may still see the documents for a while; `count` and `has` do not.
    virtual void remove(const Schema& schema, const SearchIndexLayout& index, std::span<const Row> rows) = 0;
};

/// SQLite's FTS5, in a temporary database that goes when the backend does.
std::unique_ptr<SearchBackend> makeEmbeddedSearch();

} // namespace rowsmith
