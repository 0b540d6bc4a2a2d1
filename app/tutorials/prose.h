#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith::tutorials {

/// A run of a tutorial's text: plain, *strong*, `code` or a {figure}.
struct Piece {
    enum class Kind { Plain, Strong, Code, Figure };

    Kind kind = Kind::Plain;
    std::string text;
};

/// A new line parts paragraphs.
using Prose = std::vector<Piece>;

/// Throws InputError for a mark that is not closed.
Prose parseProse(std::string_view text);

/// Without marks, and with what `figure` gives for each figure.
std::string plainText(const Prose& prose, const std::function<std::string(const std::string&)>& figure);

} // namespace rowsmith::tutorials
