#include "engine/remote/outside_servers.h"

#include "engine/outside/open_relational.h"

#include <fmt/core.h>

namespace rowsmith {

OutsideServers::OutsideServers(const OutsideAddresses& addresses, const Progress& progress)
    : solr_(addresses.search ? std::make_unique<SolrSearch>(*addresses.search, progress.stop) : nullptr),
      database_(addresses.database.empty() ? nullptr : openRelational(addresses.database, progress)) {}

void requireServers(const Layout& layout, const OutsideParts& parts, OutsideBackends backends) {
    if (!parts.searchIndexes.empty() && !backends.search)
        throw InputError(fmt::format("The search index {} is kept in Solr. Give Solr's address (--search URL).",
                                     layout.searchIndexes[*parts.searchIndexes.begin()].name));
    if (!parts.tables.empty() && !backends.relational)
        throw InputError(fmt::format("{} stays in SQL. Give the database's file or address (--database URL).",
                                     layout.schema->tables[*parts.tables.begin()].name));
}

void useServers(SampleStore& store, const OutsideAddresses& addresses, const Progress& progress) {
    if (addresses.search)
        store.outside().useSearch(
            std::make_unique<SolrSearch>(*addresses.search, progress.stop, SolrSearch::Cores::Scratch));
    if (!addresses.database.empty())
        store.outside().useRelational(openRelational(addresses.database, progress));
}

} // namespace rowsmith
