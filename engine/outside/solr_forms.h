#pragma once

#include "engine/outside/search_terms.h"

#include <string>
#include <string_view>
#include <vector>

// Documents, queries and the config set, as Solr takes them (docs/search.md).

namespace rowsmith {

/// The name of the schema, by which Rowsmith knows its own cores.
constexpr std::string_view solrSchemaName = "rowsmith";

/// A whole index has one more document, its seal. Every query matches it and it sorts first, so one answer shows both
/// what was found and that the index was whole. Its id is this, the index's signature, "-" and a word for the build.
constexpr std::string_view solrSealStart = "#";
constexpr std::string_view solrSealQuery = "seal_s:whole";

/// It ends so that Solr's own default config set gives it a fitting type too.
std::string solrFieldName(const SearchField& field);

/// Appends a JSON object.
void appendSolrDocument(std::string& out, const DocumentFormat& format, const Row& row);
std::string solrSeal(const DocumentFormat& format, std::string_view build);

/// In the standard parser's syntax. It matches the seal too.
std::string solrQuery(const DocumentFormat& format, const TermQuery& query);

struct SolrFile {
    std::string name;
    std::string content;
};

/// The files of a config set that serves any index. The schema also declares `fields` one by one.
std::vector<SolrFile> solrConfigSet(const std::vector<SearchField>& fields = {});

} // namespace rowsmith
