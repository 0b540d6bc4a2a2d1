#pragma once

#include "engine/outside/search_backend.h"
#include "engine/remote/solr/solr_address.h"

#include <memory>
#include <set>
#include <stop_token>
#include <string>

namespace rowsmith {

class DocumentFormat;
class SolrConnection;

/// A real Solr, standalone or SolrCloud, with a core or a collection for each index. It changes no core that is not
/// Rowsmith's. Make it, use it and drop it in one thread, which is not the window's.
class SolrSearch : public SearchBackend {
public:
    enum class Cores {
        Lasting, ///< They have the indexes' names.
        Scratch  ///< They have new names, and go when the backend does. For a sample.
    };
    enum class State { Absent, NotOurs, HalfBuilt, OtherColumns, Whole };

    /// Does not connect yet.
    explicit SolrSearch(SolrAddress address, std::stop_token stop = {}, Cores cores = Cores::Lasting);
    ~SolrSearch() override;

    /// From its start until it has counted the documents, the index answers no search and takes no write.
    void build(const Schema& schema, const SearchIndexLayout& index, const RowSource& rows,
               const Progress& progress) override;
    int64_t count(const Schema& schema, const SearchIndexLayout& index) override;
    std::unique_ptr<RowCursor> search(const Schema& schema, const SearchIndexLayout& index,
                                      const RowCondition& condition) override;
    std::vector<bool> has(const Schema& schema, const SearchIndexLayout& index, std::span<const Row> rows) override;
    void add(const Schema& schema, const SearchIndexLayout& index, std::span<const Row> rows) override;
    void remove(const Schema& schema, const SearchIndexLayout& index, std::span<const Row> rows) override;

    State state(const Schema& schema, const SearchIndexLayout& index);
    /// Leaves the index half built, and makes its core if there is none.
    void unseal(const SearchIndexLayout& index);

private:
    std::string coreOf(const SearchIndexLayout& index) const { return prefix_ + index.name; }
    void requireWhole(const DocumentFormat& format, const SearchIndexLayout& index);

    std::unique_ptr<SolrConnection> solr_;
    std::string prefix_;
    std::set<std::string> scratchCores_;
};

} // namespace rowsmith
