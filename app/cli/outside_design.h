#pragma once

#include "app/cli/command.h"
#include "rules/plan/analysis.h"

#include <vector>

// The design command's share of search indexes and of tables that stay in SQL.

namespace rowsmith::cli {

std::vector<Option> outsideDesignOptions();

/// Makes the edits that those options ask for. Returns false if there are none.
bool editOutside(const Invocation& call, const Shared<Schema>& schema, Design& design);

void describeOutside(Invocation& call, const Analysis& analysis);

} // namespace rowsmith::cli
