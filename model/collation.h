#pragma once

#include "model/type.h"

#include <compare>
#include <string>
#include <string_view>

namespace rowsmith {

/// The one spelling shared by all texts that the collation calls equal. Unless the collation is linguistic, folded
/// texts sort as their bytes do.
std::string foldText(std::string_view text, const Collation& collation);

std::weak_ordering compareText(std::string_view one, std::string_view other, const Collation& collation);

} // namespace rowsmith
