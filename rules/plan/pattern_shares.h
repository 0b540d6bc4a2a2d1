#pragma once

// The share of rows that a LIKE with a parameter passes. Estimates assume it, and drawn parameters aim for it.

namespace rowsmith {

inline constexpr double prefixShare = 0.05;  ///< LIKE :pattern
inline constexpr double keywordShare = 0.01; ///< LIKE '%' || :word || '%'

} // namespace rowsmith
