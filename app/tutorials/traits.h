#pragma once

#include "model/project.h"

#include <set>
#include <string>

namespace rowsmith::tutorials {

/// What a tutorial can tell about a project, as clauses: "`orders` is keyed by `customer_id`, `id`". They come from the
/// resolved design, so it does not matter by which route the user got there. A default setting makes no clause.
using Traits = std::set<std::string>;

/// With `anyProject` only those that name nothing of the source.
Traits traitsOf(const Project& project, bool anyProject);

} // namespace rowsmith::tutorials
