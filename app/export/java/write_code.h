#pragma once

#include "app/export/java/expression_code.h"
#include "app/export/java/read_code.h"

namespace rowsmith::javagen {

/// The body of a write's method. Throws Unsupported.
std::string writeBody(const Declarations& declarations, const Analysis& analysis, const Plan& plan,
                      ExpressionCode& expressions, Names& variables);

} // namespace rowsmith::javagen
