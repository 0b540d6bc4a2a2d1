#pragma once

#include "app/cli/invocation.h"
#include "rules/checks/fixes.h"

#include <string>
#include <vector>

namespace rowsmith::cli {

Json previewJson(const Preview& preview);
Json findingJson(const Finding& finding, const std::vector<Fix>& fixes);

/// Its id, its message, and its fixes with their numbers.
std::string findingText(const Finding& finding, const std::vector<Fix>& fixes);

/// "2 errors, 1 warning and 4 notes"
std::string tallyText(const Findings& findings);

} // namespace rowsmith::cli
