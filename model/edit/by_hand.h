#pragma once

#include <string>

namespace rowsmith {

/// The `importedAs` of a table or a column that the source does not have.
inline const std::string addedByHand;

} // namespace rowsmith
