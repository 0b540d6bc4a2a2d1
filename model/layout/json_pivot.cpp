#include "model/layout/json_pivot.h"

#include "model/error.h"

#include <algorithm>
#include <charconv>

// A JSON library would respell numbers, escapes and spaces, so this only finds where the attributes begin and end.

namespace rowsmith {
namespace {

constexpr std::string_view spaces = " \t\r\n";
constexpr size_t none = std::string_view::npos;

/// The position of the quote that closes the string opened at `at`.
size_t stringEnd(std::string_view text, size_t at) {
    for (++at; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
        if (text[at] == '"')
            return at;
    }
    return none;
}

/// The position of the comma or brace after the value that starts at `at`.
size_t valueEnd(std::string_view text, size_t at) {
    for (int depth = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"')
            at = std::min(stringEnd(text, at), text.size());
        else if (depth == 0 && (c == ',' || c == '}'))
            return at;
        depth += int{c == '{' || c == '['} - int{c == '}' || c == ']'};
    }
    return none;
}

std::vector<JsonAttribute> attributesInOrder(std::string_view text) {
    std::vector<JsonAttribute> attributes;
    size_t at = text.find_first_not_of(spaces);
    while (at != none && text[at] == (attributes.empty() ? '{' : ',')) {
        const size_t open = text.find_first_not_of(spaces, at + 1);
        const size_t close = open != none && text[open] == '"' ? stringEnd(text, open) : none;
        if (close == none || text.substr(close + 1, 1) != ":")
            return {};
        const size_t start = text.find_first_not_of(spaces, close + 2);
        at = valueEnd(text, start);
        if (at == none || at == start)
            return {};
        const size_t end = text.find_last_not_of(spaces, at - 1) + 1;
        attributes.push_back({text.substr(open + 1, close - open - 1), text.substr(start, end - start)});
    }
    return at != none && text.find_first_not_of(spaces, at + 1) == none ? attributes : std::vector<JsonAttribute>{};
}

} // namespace

PivotedJson pivotJson(std::string_view text) {
    const std::vector<JsonAttribute> found = attributesInOrder(text);
    PivotedJson result{.attributes = found};
    std::ranges::sort(result.attributes, {}, &JsonAttribute::name);
    if (found.empty() ||
        std::ranges::adjacent_find(result.attributes, {}, &JsonAttribute::name) != result.attributes.end())
        return {.outline = "=" + std::string(text)};
    const char* copied = text.data();
    for (const JsonAttribute& attribute : found) {
        const auto sorted = std::ranges::lower_bound(result.attributes, attribute.name, {}, &JsonAttribute::name);
        result.outline.append(copied, attribute.name.data() - 1);
        result.outline += std::to_string(sorted - result.attributes.begin());
        result.outline.append(attribute.name.end() + 1, attribute.value.begin());
        result.outline += '.';
        copied = attribute.value.data() + attribute.value.size();
    }
    result.outline.append(copied, text.data() + text.size());
    return result;
}

std::string unpivotJson(std::string_view outline, std::span<const JsonAttribute> attributes) {
    if (outline.starts_with('='))
        return std::string(outline.substr(1));
    std::string text;
    size_t position = attributes.size();
    const auto attribute = [&]() -> const JsonAttribute& {
        if (position >= attributes.size())
            throw InputError("A pivoted JSON value lacks one of its attributes.");
        return attributes[position];
    };
    for (const char *at = outline.data(), *end = at + outline.size(); at < end;) {
        if (const char* after = std::from_chars(at, end, position).ptr; after != at) {
            text.append(1, '"').append(attribute().name).append(1, '"');
            at = after;
        } else {
            text += *at == '.' ? attribute().value : std::string_view(at, 1);
            ++at;
        }
    }
    return text;
}

} // namespace rowsmith
