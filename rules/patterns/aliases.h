#pragma once

#include "model/layout/layout.h"

namespace rowsmith {

/// Default aliases are numbered in the members' order, so adding, moving or removing a member can pass one to another
/// use of its table. This makes each key part of the edited HTable name the use that it named `before`.
void followAliases(HTable& edited, const Shared<Schema>& schema, const HTableLayout& before);

} // namespace rowsmith
