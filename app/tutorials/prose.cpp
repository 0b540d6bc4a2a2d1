#include "app/tutorials/prose.h"

#include "model/error.h"
#include "model/import/text.h"

#include <fmt/core.h>

namespace rowsmith::tutorials {

Prose parseProse(std::string_view text) {
    Prose prose;
    while (!text.empty()) {
        const size_t start = text.find_first_of("*`{");
        if (start > 0)
            prose.push_back({Piece::Kind::Plain, std::string(text.substr(0, start))});
        if (start == std::string_view::npos)
            break;
        const char mark = text[start];
        const size_t end = text.find(mark == '{' ? '}' : mark, start + 1);
        if (end == std::string_view::npos)
            throw InputError(fmt::format("the {} of \"{}\" is never closed.", mark, excerpt(text.substr(start), 30)));
        const auto kind = mark == '*' ? Piece::Kind::Strong : mark == '`' ? Piece::Kind::Code : Piece::Kind::Figure;
        prose.push_back({kind, std::string(text.substr(start + 1, end - start - 1))});
        text.remove_prefix(end + 1);
    }
    return prose;
}

std::string plainText(const Prose& prose, const std::function<std::string(const std::string&)>& figure) {
    std::string text;
    for (const Piece& piece : prose)
        text += piece.kind == Piece::Kind::Figure ? figure(piece.text) : piece.text;
    return text;
}

} // namespace rowsmith::tutorials
