#pragma once

#include "engine/load/sample_store.h"
#include "engine/remote/solr/solr_search.h"

#include <memory>
#include <optional>
#include <string>

namespace rowsmith {

/// Where a design's search indexes and relational tables are in production.
struct OutsideAddresses {
    std::optional<SolrAddress> search;
    std::string database; ///< For openRelational, or empty.
};

/// The servers that stand beside a cluster. Make it, use it and drop it in one thread.
class OutsideServers {
public:
    /// Throws InputError if the database cannot be opened.
    OutsideServers(const OutsideAddresses& addresses, const Progress& progress);

    OutsideBackends backends() const { return {solr_.get(), database_.get()}; }
    /// Null if no address was given.
    SolrSearch* solr() const { return solr_.get(); }

private:
    std::unique_ptr<SolrSearch> solr_;
    std::unique_ptr<RelationalBackend> database_;
};

/// Throws InputError, saying what to give, if one of the parts has no backend.
void requireServers(const Layout& layout, const OutsideParts& parts, OutsideBackends backends);

/// Makes the store read the database, and index its sample in new cores of Solr, which go when the store does.
void useServers(SampleStore& store, const OutsideAddresses& addresses, const Progress& progress);

} // namespace rowsmith
