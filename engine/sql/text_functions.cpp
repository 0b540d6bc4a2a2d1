#include "engine/sql/hook.h"
#include "model/collation.h"
#include "model/error.h"

#include <QCryptographicHash>
#include <QString>

#include <algorithm>
#include <utility>

namespace rowsmith::hooks {
namespace {

constexpr int64_t longestText = 64 << 20;
constexpr size_t none = std::string_view::npos;

std::u32string decoded(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text)).toStdU32String();
}

std::string encoded(std::u32string_view text) {
    return QString::fromUcs4(text.data(), static_cast<qsizetype>(text.size())).toStdString();
}

/// A count or a position, small enough to add to another.
int64_t count(const Arguments& arguments, size_t index) {
    return std::clamp<int64_t>(arguments.integer(index), INT32_MIN, INT32_MAX);
}

void checkLength(int64_t length) {
    if (length > longestText)
        throw InputError("A text would be longer than 64 MiB.");
}

/// The characters from `from` up to `to`, counted from 0, as far as there are any.
Value slice(std::u32string_view text, int64_t from, int64_t to) {
    from = std::clamp<int64_t>(from, 0, std::ssize(text));
    return encoded(text.substr(from, std::max<int64_t>(to - from, 0)));
}

/// Databases change case one character for one, so "ß" stays.
template <bool upper>
Value changeCase(const Arguments& arguments) {
    std::u32string text = decoded(arguments.text(0));
    for (char32_t& c : text)
        c = upper ? QChar::toUpper(c) : QChar::toLower(c);
    return encoded(text);
}

Value initialCapitals(const Arguments& arguments) {
    std::u32string text = decoded(arguments.text(0));
    for (size_t i = 0; i < text.size(); ++i)
        text[i] = i > 0 && QChar::isLetterOrNumber(text[i - 1]) ? QChar::toLower(text[i]) : QChar::toUpper(text[i]);
    return encoded(text);
}

Value substring(const Arguments& arguments) {
    const std::u32string text = decoded(arguments.text(0));
    const int64_t length = arguments.size() > 2 ? count(arguments, 2) : INT64_MAX / 2;
    int64_t from = count(arguments, 1) - 1;
    if (arguments.in(Dialect::MySql) || arguments.in(Dialect::Oracle)) {
        // A negative position counts from the end. Position 0 is the first in Oracle and nothing in MySQL.
        from = from == -1 ? arguments.in(Dialect::Oracle) ? 0 : -1 : from < 0 ? std::ssize(text) + from + 1 : from;
        return from < 0 ? std::string() : slice(text, from, from + length);
    }
    if (length < 0)
        throw InputError("A substring's length cannot be negative.");
    return slice(text, from, from + length);
}

template <bool left>
Value end(const Arguments& arguments) {
    const std::u32string text = decoded(arguments.text(0));
    int64_t length = count(arguments, 1);
    // In PostgreSQL a negative count leaves that many out.
    if (length < 0)
        length = arguments.likePostgreSql() ? std::ssize(text) + length : 0;
    return left ? slice(text, 0, length) : slice(text, std::ssize(text) - length, std::ssize(text));
}

template <bool left>
Value pad(const Arguments& arguments) {
    const std::u32string text = decoded(arguments.text(0));
    const std::u32string fill = decoded(arguments.text(2));
    const int64_t length = count(arguments, 1);
    if (arguments.in(Dialect::MySql) && (length < 0 || (fill.empty() && length > std::ssize(text))))
        return {};
    if (length <= std::ssize(text) || fill.empty())
        return slice(text, 0, length);
    checkLength(length);
    std::u32string padding;
    while (std::ssize(padding) < length - std::ssize(text))
        padding += fill[padding.size() % fill.size()];
    return encoded(left ? padding + text : text + padding);
}

Value repeat(const Arguments& arguments) {
    const std::string_view text = arguments.text(0);
    checkLength(count(arguments, 1) * std::ssize(text));
    std::string result;
    for (int64_t i = text.empty() ? 0 : count(arguments, 1); i > 0; --i)
        result += text;
    return result;
}

Value reverse(const Arguments& arguments) {
    std::u32string text = decoded(arguments.text(0));
    std::ranges::reverse(text);
    return encoded(text);
}

/// MySQL's TRIM takes off copies of a whole text, not any of its characters.
Value trimWhole(const Arguments& arguments) {
    std::string_view text = arguments.text(0);
    const std::string_view part = arguments.text(1);
    while (!part.empty() && arguments.text(2) != "rtrim" && text.starts_with(part))
        text.remove_prefix(part.size());
    while (!part.empty() && arguments.text(2) != "ltrim" && text.ends_with(part))
        text.remove_suffix(part.size());
    return std::string(text);
}

/// The text with each character folded in its place.
std::u32string searchable(std::string_view text, Collation collation) {
    collation.padSpace = false;
    std::u32string characters = decoded(text);
    for (char32_t& c : characters) {
        const std::u32string folded = collation.folds() ? decoded(foldText(encoded({&c, 1}), collation)) : U"";
        c = folded.empty() ? c : folded[0];
    }
    return characters;
}

/// rs_position(text, part, start, collation)
Value position(const Arguments& arguments) {
    const std::u32string text = searchable(arguments.text(0), arguments.collation(3));
    const std::u32string part = searchable(arguments.text(1), arguments.collation(3));
    const int64_t start =
        arguments.in(Dialect::SqlServer) ? std::max<int64_t>(count(arguments, 2), 1) : count(arguments, 2);
    size_t found = none;
    if (start > 0 && !(part.empty() && arguments.in(Dialect::SqlServer)))
        found = text.find(part, start - 1);
    else if (start < 0 && arguments.in(Dialect::Oracle) && -start <= std::ssize(text))
        found = text.rfind(part, text.size() + start);
    return static_cast<int64_t>(found + 1);
}

/// rs_replace(text, part, replacement, collation)
Value replace(const Arguments& arguments) {
    const std::u32string text = decoded(arguments.text(0));
    const std::u32string folded = searchable(arguments.text(0), arguments.collation(3));
    const std::u32string part = searchable(arguments.text(1), arguments.collation(3));
    std::string result;
    size_t at = 0;
    for (size_t found = 0; !part.empty() && (found = folded.find(part, at)) != none; at = found + part.size()) {
        result += encoded(text.substr(at, found - at)).append(arguments.text(2));
        checkLength(std::ssize(result));
    }
    return result + encoded(text.substr(at));
}

Value translate(const Arguments& arguments) {
    const std::u32string from = decoded(arguments.text(1));
    const std::u32string to = decoded(arguments.text(2));
    std::u32string result;
    for (const char32_t c : decoded(arguments.text(0))) {
        if (const size_t at = from.find(c); at == none || at < to.size())
            result += at == none ? c : to[at];
    }
    return encoded(result);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
    std::vector<std::string_view> parts;
    for (size_t end = 0; !separator.empty() && (end = text.find(separator)) != none;
         text.remove_prefix(end + separator.size()))
        parts.push_back(text.substr(0, end));
    parts.push_back(text);
    return parts;
}

Value splitPart(const Arguments& arguments) {
    const auto parts = split(arguments.text(0), arguments.text(1));
    const int64_t number = count(arguments, 2);
    if (number == 0)
        throw InputError("The parts of a text are counted from 1.");
    return std::string(std::abs(number) > std::ssize(parts) ? ""
                                                            : parts[number > 0 ? number - 1 : parts.size() + number]);
}

Value substringIndex(const Arguments& arguments) {
    const auto parts = split(arguments.text(0), arguments.text(1));
    const int64_t kept = std::min<int64_t>(std::abs(count(arguments, 2)), std::ssize(parts));
    if (kept == 0 || arguments.text(1).empty())
        return std::string();
    const auto chosen = count(arguments, 2) > 0 ? std::span(parts).first(kept) : std::span(parts).last(kept);
    return std::string(chosen.front().begin(), chosen.back().end());
}

Value findInSet(const Arguments& arguments) {
    const auto parts = split(arguments.text(1), ",");
    const auto found = std::ranges::find_if(parts, [&](std::string_view part) {
        return compareText(part, arguments.text(0), arguments.collation(2)) == 0;
    });
    return int64_t{found == parts.end() || arguments.text(1).empty() ? 0 : found - parts.begin() + 1};
}

Value concatWith(const Arguments& arguments) {
    if (arguments.isNull(0))
        return {};
    std::string result;
    bool first = true;
    for (size_t i = 1; i < arguments.size(); ++i) {
        if (!arguments.isNull(i))
            result.append(std::exchange(first, false) ? "" : arguments.text(0)).append(arguments.text(i));
    }
    return result;
}

Value md5(const Arguments& arguments) {
    return QCryptographicHash::hash(QByteArrayView(arguments.text(0)), QCryptographicHash::Md5).toHex().toStdString();
}

constexpr Function functions[]{
    {"rs_lower", changeCase<false>},
    {"rs_upper", changeCase<true>},
    {"rs_initcap", initialCapitals},
    {"rs_substring", substring},
    {"rs_left", end<true>},
    {"rs_right", end<false>},
    {"rs_lpad", pad<true>},
    {"rs_rpad", pad<false>},
    {"rs_repeat", repeat},
    {"rs_reverse", reverse},
    {"rs_trim_whole", trimWhole},
    {"rs_position", position},
    {"rs_replace", replace},
    {"rs_translate", translate},
    {"rs_split_part", splitPart},
    {"rs_substring_index", substringIndex},
    {"rs_find_in_set", findInSet},
    {"rs_concat_with", concatWith, Function::Kind::SeesNull},
    {"rs_md5", md5},
};

} // namespace

std::span<const Function> textFunctions() {
    return functions;
}

} // namespace rowsmith::hooks
