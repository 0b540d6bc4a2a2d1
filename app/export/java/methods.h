#pragma once

#include "app/export/java/declarations.h"
#include "rules/plan/analysis.h"

#include <string>

namespace rowsmith::javagen {

struct Method {
    std::string name; ///< Empty if the statement has none.
    std::string code;
    std::string gap; ///< What it leaves to the application; empty if nothing.
};

/// The method for one statement, which `plan` is for.
Method methodFor(const Declarations& declarations, const Analysis& analysis, const Statement& statement,
                 const Plan& plan, Names& members);

} // namespace rowsmith::javagen
