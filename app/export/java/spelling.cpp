#include "app/export/java/spelling.h"

#include "model/decimal.h"
#include "model/temporal.h"
#include "model/wording.h"

#include <QList>
#include <QString>
#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::javagen {
namespace {

/// Java's own words, the methods of Object, and the names of the class's fixed parts.
constexpr std::string_view reservedWords =
    " abstract assert boolean break byte case catch char class const continue default do double else enum extends "
    "false final finally float for goto if"
    " implements import instanceof int interface long native new null package private protected public record return "
    "short static strictfp super switch"
    " synchronized this throw throws transient true try var void volatile while yield clone equals finalize getClass "
    "hashCode notify notifyAll toString wait"
    " connection count countDistinct decimal interruption key max min names negated nextId now pause pick prefixEnd "
    "query row sum value values write LOCK_TABLE ";

std::vector<std::string> wordsOf(std::string_view text) {
    std::vector<std::string> words(1);
    for (const char c : text) {
        const bool upper = c >= 'A' && c <= 'Z';
        const bool kept = upper || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
        if (!words.back().empty() && (!kept || (upper && words.back().back() >= 'a')))
            words.emplace_back();
        words.back().append(kept ? 1 : 0, c);
    }
    std::erase(words, "");
    if (words.empty() || words.front().front() <= '9')
        words.insert(words.begin(), "v");
    std::ranges::transform(words, words.begin(), asciiLower);
    return words;
}

std::string upper(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text)).toUpper().toStdString();
}

} // namespace

std::string stringLiteral(std::string_view text) {
    std::string result = "\"";
    for (const QChar c : QString::fromUtf8(QByteArrayView(text))) {
        // Java reads a \u escape before it looks for the end of a string, so quotes and line ends need octal ones.
        if (c.unicode() > '~')
            result += fmt::format("\\u{:04x}", static_cast<int>(c.unicode()));
        else if (c.unicode() < ' ' || c == '"' || c == '\\')
            result += fmt::format("\\{:03o}", static_cast<int>(c.unicode()));
        else
            result += c.toLatin1();
    }
    return result + '"';
}

std::string moreQuoted(const std::vector<std::string>& texts) {
    std::string result;
    for (const std::string& text : texts)
        result += ", " + stringLiteral(text);
    return result;
}

std::string nameArray(const std::vector<std::string>& texts) {
    return "names(" + moreQuoted(texts).substr(texts.empty() ? 0 : 2) + ')';
}

std::string commentText(std::string_view text) {
    std::string result;
    for (const uint c : QString::fromUtf8(QByteArrayView(text)).remove('\r').toUcs4()) {
        const bool plain = c == '\n' || (c >= ' ' && c <= '~' && c != '\\' && c != '@' && c != '&' && c != '<' &&
                                         !(c == '/' && result.ends_with('*')));
        result += plain ? std::string(1, static_cast<char>(c)) : c == '<' ? "&lt;" : fmt::format("&#{};", c);
    }
    return result;
}

std::string Names::variable(std::string_view wanted) {
    std::string name;
    for (const std::string& word : wordsOf(wanted))
        name += name.empty() ? word : capitalised(word);
    return claim(std::move(name));
}

std::string Names::type(std::string_view wanted) {
    std::string name;
    for (const std::string& word : wordsOf(wanted))
        name += capitalised(word);
    return claim(std::move(name));
}

std::string Names::constant(std::string_view wanted) {
    return claim(upper(joined(wordsOf(wanted), "_")));
}

std::string Names::claim(std::string name) {
    if (reservedWords.find(' ' + name + ' ') != std::string_view::npos)
        name += '_';
    return freeName(name, [&](const std::string& each) { return !taken_.insert(each).second; });
}

std::string_view typeOf(TypeKind kind) {
    static constexpr std::array types{"Boolean", "Long",      "Long",      "Long",    "BigDecimal", "Double", "String",
                                      "byte[]",  "LocalDate", "LocalTime", "Instant", "UUID",       "String"};
    return types.at(static_cast<size_t>(kind));
}

std::string columnText(const Column& column) {
    std::string text =
        fmt::format("new Column({}, Kind.{})", stringLiteral(column.name), upper(nameOf(column.type.kind)));
    if (column.type.kind == TypeKind::Decimal && column.type.scale >= 0)
        text += fmt::format(".scale({})", column.type.scale);
    const Collation& collation = column.collation;
    std::vector<std::string> folds;
    for (const auto& [holds, name] :
         {std::pair(collation.letterCase == Collation::Case::AsciiBlind, "Fold.ASCII_CASE"),
          std::pair(collation.letterCase == Collation::Case::Blind, "Fold.CASE"),
          std::pair(collation.accentBlind, "Fold.ACCENTS"), std::pair(collation.padSpace, "Fold.TRAILING_SPACES"),
          std::pair(collation.linguistic, "Fold.DICTIONARY")}) {
        if (holds && column.type.kind == TypeKind::Text)
            folds.emplace_back(name);
    }
    if (!column.type.labels.empty())
        text += ".labelled()";
    if (!folds.empty())
        text += fmt::format(".ignoring({})", joined(folds));
    return column.nullable ? text : text + ".notNull()";
}

std::string literal(const Value& value, const Type& type) {
    const auto fitted = fitValue(value, type);
    if (isNull(value))
        return "(Object) null";
    if (const auto number = type.isNumber() ? Decimal::parse(displayText(value)) : std::nullopt;
        number && !(fitted && type.isInteger()))
        return fmt::format("new BigDecimal({}){}", stringLiteral(number->text()),
                           type.kind == TypeKind::Double ? ".doubleValue()" : "");
    if (!fitted || type.kind == TypeKind::Double)
        throw Unsupported(fmt::format("it has {} where a {} is wanted", displayText(value), typeName(type)));
    const std::string text = displayText(*fitted);
    switch (type.kind) {
    case TypeKind::Boolean:
        return text == "1" ? "true" : "false";
    case TypeKind::Binary:
        return fmt::format("Bytes.fromHex({})", stringLiteral(text.substr(2)));
    case TypeKind::Date:
    case TypeKind::Time:
    case TypeKind::Timestamp:
        return fmt::format("{}.parse({})", typeOf(type.kind),
                           stringLiteral(type.kind == TypeKind::Timestamp ? isoTimestamp(text) : text));
    case TypeKind::Uuid:
        return fmt::format("UUID.fromString({})", stringLiteral(text));
    default:
        return type.isInteger() ? text + 'L' : stringLiteral(text);
    }
}

} // namespace rowsmith::javagen
