#pragma once

#include "engine/remote/solr/solr_connection.h"

#include <string>
#include <vector>

// A core is a standalone Solr's, or a SolrCloud's collection. All of these throw as SolrConnection does.

namespace rowsmith {

enum class CoreOwner { Nobody, Rowsmith, Another };

/// Nobody's core does not exist. Rowsmith's was made by createCore, or from the config set that it exports.
CoreOwner coreOwner(SolrConnection& solr, const std::string& name);

/// Whoever owns them.
std::vector<std::string> coreNames(SolrConnection& solr);

/// The name must be free.
void createCore(SolrConnection& solr, const std::string& name);

/// With its data. Does nothing unless the core is Rowsmith's.
void dropCore(SolrConnection& solr, const std::string& name);

} // namespace rowsmith
