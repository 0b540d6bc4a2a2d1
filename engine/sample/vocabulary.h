#pragma once

#include "model/assume/meaning.h"

#include <string>
#include <string_view>
#include <vector>

namespace rowsmith {

/// Texts made of one choice from each part. Different choices give different texts, in any letter case.
struct Phrasing {
    std::vector<std::vector<std::string>> parts;
    int numberAfter = -1; ///< The part that a number may follow once the choices run out, or -1.
};

/// Null for a meaning that has none.
const Phrasing* phrasingFor(Meaning meaning);

/// A long run of lower-case words, each followed by a space, to cut filler from.
std::string_view fillerWords();

} // namespace rowsmith
