#pragma once

#include "app/cli/command.h"
#include "app/cli/invocation.h"
#include "engine/remote/indexing.h"

namespace rowsmith::cli {

/// --search, with what the command does with Solr.
Option searchOption(const std::string& help);
Option databaseOption();

OutsideAddresses outsideAddresses(const Invocation& call);

/// Prints a table of them, and puts them in the result as "searchIndexes".
void reportIndexes(Invocation& call, const std::vector<FilledIndex>& indexes, bool withActions = true);

} // namespace rowsmith::cli
