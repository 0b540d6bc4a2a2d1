#pragma once

#include <string>
#include <string_view>
#include <vector>

// Under any collation and in any dialect, a text can match a LIKE pattern only if its looseText contains each of the
// pattern's keywords. So an index of loose texts finds every match, and perhaps a few more.

namespace rowsmith {

/// Without letter case and accents. Each character is changed by itself.
std::string looseText(std::string_view text);

/// The loose texts between the pattern's wildcards, escapes and bracketed sets. None is empty.
std::vector<std::string> keywordsOf(std::string_view pattern);

} // namespace rowsmith
