#pragma once

#include "engine/outside/search_terms.h"
#include "engine/remote/solr/solr_connection.h"

#include <memory>
#include <string>
#include <vector>

namespace rowsmith {

/// A page of a search, in the order of the ids.
struct SolrPage {
    int64_t found = 0; ///< On all pages.
    std::vector<std::string> ids;
    std::string nextMark;
};

/// Throws SolrError if there is no such core, or if the answer is not a whole page.
SolrPage solrPage(SolrConnection& solr, const std::string& core, std::string_view query, int64_t rows,
                  const std::string& mark = "*");

/// The id of the seal that a first page starts with, or an empty text.
std::string sealOf(const SolrPage& page);
bool isSealOf(std::string_view seal, const DocumentFormat& format);
/// Throws SolrError unless the seal is that of a whole index in this format.
void requireSeal(const SolrConnection& solr, const std::string& core, std::string_view seal,
                 const DocumentFormat& format);

/// With no query it gives no rows, and asks nothing.
std::unique_ptr<RowCursor> makeSolrCursor(SolrConnection& solr, std::string core, DocumentFormat format,
                                          const std::optional<TermQuery>& query);

} // namespace rowsmith
