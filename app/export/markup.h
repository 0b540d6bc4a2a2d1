#pragma once

#include <string>
#include <string_view>

namespace rowsmith {

/// Any text as the content of an element or of a quoted attribute, in HTML or SVG.
std::string markupText(std::string_view text);

} // namespace rowsmith
