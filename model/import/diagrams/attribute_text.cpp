#include "model/import/diagrams/attribute_text.h"

#include "model/import/diagrams/pattern.h"
#include "model/import/source_types.h"
#include "model/import/text.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace rowsmith::diagram {
namespace {

/// The words in brackets of any kind, or standing alone.
std::string mark(const std::string& words) {
    return R"(<<\s*(?:)" + words + R"()\s*>>|[\[({]\s*(?:)" + words + R"()\s*[\])}]|(?<![\w'])(?:)" + words +
           R"()(?![\w']))";
}

void takeMarks(std::string& text, Attribute& attribute) {
    static const Pattern both(mark("PFK"));
    static const Pattern primary(mark(R"(PK\d*|primary[ _]?key)") + R"(|<<\s*(?:key|id)\s*>>|\{id\}|🔑)");
    static const Pattern foreign(mark(R"(FK\d*|foreign[ _]?key)"));
    static const Pattern unique(mark(R"((?-i:U[KQ]\d*|U\d+)|unique)"));
    static const Pattern generated(
        mark("auto[ _]?increment") +
        R"(|<<\s*(?:generated|auto|identity)\s*>>|(?<=\s)(?-i:IDENTITY)(?:\s*\([\d, ]*\))?)");
    static const Pattern notNull(mark("not[ _]?null|(?-i:NN)"));
    static const Pattern null(mark("null|nullable"));
    static const Pattern leftOver(R"(<<[^>]*>>|[(\[{][\s,/]*[)\]}]|(?<!\S)[,/|]+(?!\S))");

    const bool isBoth = both.takeOut(text);
    attribute.primary = primary.takeOut(text) || isBoth;
    attribute.foreign = foreign.takeOut(text) || isBoth;
    attribute.unique = unique.takeOut(text);
    attribute.generated = generated.takeOut(text);
    if (notNull.takeOut(text))
        attribute.nullable = false;
    else if (null.takeOut(text))
        attribute.nullable = true;
    // Empty square brackets after a type make it an array.
    static const Pattern array(R"((?<=\w)\[\])");
    static const Pattern restored("\x01");
    text = restored.replace(leftOver.replace(array.replace(text, "\x01"), " "), "[]");
}

/// Sets the type from the start of the text, and the comment from the rest.
void setType(Attribute& attribute, const std::string& text) {
    static const Pattern sizeInSquareBrackets(R"(^((?:unsigned )?\w+)\[(\d+)\])");
    static const Pattern type(
        R"(^((?:unsigned\s+|national\s+)?[\w.]+(?:\s*\([^)]*\)|\[\]|\s+(?:unsigned|zerofill|precision|varying|with(?:out)?\s+time\s+zone)\b)*)(\??)[\s:,;-]*(.*))");
    const auto parts = type.match(sizeInSquareBrackets.replace(text, R"(\1(\2))"));
    attribute.type = parts ? (*parts)[1] : "";
    attribute.comment = parts ? (*parts)[3] : text;
    if (parts && !(*parts)[2].empty())
        attribute.nullable = true;
}

/// The first word, with any brackets, and the rest.
std::pair<std::string, std::string> firstWordAndRest(const std::string& text) {
    static const Pattern parts(R"(^("[^"]*"|[^\s(]+(?:\([^)]*\))?)\s*(.*))");
    const auto found = parts.match(text);
    return found ? std::pair((*found)[1], (*found)[2]) : std::pair(text, std::string());
}

/// Whether a word is a type by its look or its name. "Date" and "Number" in a title are not.
bool readsAsType(const std::string& word) {
    static const Pattern ordinary(
        "^(?-i:Date|Time|Number|Name|Year|Text|Email|Url|URL|Image|Path|Line|Point|Currency)$|^name$");
    return isKnownType(word) && !ordinary.match(word);
}

void splitNameFirst(Attribute& attribute) {
    auto [name, rest] = firstWordAndRest(attribute.name);
    // A name with spaces, as in "Order Date date".
    static const Pattern lastIsType(R"(^(\w+(?: \w+)?) (\w+(?:\([^)]*\))?)$)");
    const auto parts = name.find('_') == std::string::npos ? lastIsType.match(rest) : std::nullopt;
    if (parts && isKnownType((*parts)[2]) && !readsAsType(firstWordAndRest(rest).first) &&
        !sameName((*parts)[1], "unsigned")) {
        name += " " + (*parts)[1];
        rest = (*parts)[2];
    }
    attribute.name = unquoted(name);
    setType(attribute, rest);
}

} // namespace

bool isKnownType(std::string_view text) {
    return sourceType(text.substr(0, text.find_first_of("[?")), Dialect::Generic).has_value();
}

Attribute parseAttribute(std::string text) {
    static const Pattern spaces(R"(\s+)");
    static const Pattern decoration(R"(^[\s*+#~,:•-]+|[\s,;*]+$)");
    static const Pattern atColon(R"(^([^:(]*?)\s*:\s*(.*))");
    static const Pattern plainName(R"(^([\s*+#~-]*(?!(?-i:[PF]K\d*)\b)\w+\s*:)(.*))");
    Attribute attribute;
    // A lone word before a colon is the name, even if it is "pk" or "unique".
    const auto named = plainName.match(text);
    if (named)
        text = (*named)[2];
    takeMarks(text, attribute);
    text = std::string(trimmed(spaces.replace(named ? (*named)[1] + text : text, " ")));
    if (text.starts_with('*'))
        attribute.nullable = false;
    text = decoration.replace(text, "");
    if (const auto parts = atColon.match(text)) {
        attribute.name = unquoted((*parts)[1]);
        setType(attribute, (*parts)[2]);
    } else {
        attribute.unsplit = !firstWordAndRest(text).second.empty();
        attribute.name = attribute.unsplit ? text : unquoted(text);
    }
    return attribute;
}

bool isOnlyKeyMarks(std::string_view text) {
    static const Pattern marks(R"(^(?:(?:PK|FK|PFK|UK|UQ|U)\d*[\s,/]*)+$)");
    return marks.match(text).has_value();
}

void splitNamesFromTypes(const std::vector<Attribute*>& attributes) {
    int unsplit = 0;
    int typeFirst = 0;
    int typeLater = 0;
    for (const Attribute* attribute : attributes) {
        if (!attribute->unsplit)
            continue;
        const auto [first, rest] = firstWordAndRest(attribute->name);
        ++unsplit;
        typeFirst += readsAsType(first) ? 1 : 0;
        typeLater += readsAsType(firstWordAndRest(rest).first) || readsAsType(rest.substr(rest.rfind(' ') + 1)) ? 1 : 0;
    }
    for (Attribute* attribute : attributes) {
        if (!std::exchange(attribute->unsplit, false) || 3 * std::max(typeFirst, typeLater) < unsplit)
            continue;
        if (typeFirst > typeLater) {
            setType(*attribute, std::string(attribute->name));
            if (attribute->comment.empty())
                attribute->type.clear();
            else
                std::tie(attribute->name, attribute->comment) = firstWordAndRest(attribute->comment);
        } else {
            splitNameFirst(*attribute);
        }
    }
}

} // namespace rowsmith::diagram
