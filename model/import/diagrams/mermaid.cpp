#include "model/import/diagrams/diagrams.h"
#include "model/import/diagrams/pattern.h"
#include "model/import/diagrams/sketch.h"
#include "model/import/text.h"

#include <algorithm>

namespace rowsmith {
namespace {

using namespace diagram;

const std::string entityName = R"(("[^"]*"|[\w*][\w.*]*(?:-[\w.]+)*))";
const std::string titleAndClasses = R"((?:\s*\[("[^"]*"|[^\]]*)\])?(?::::[\w,-]+)?)";

const Pattern& diagramStart() {
    static const Pattern start(R"(^(?:>\s*)*(?:<(?:pre|div)[^>]*>\s*)?(?-i:erDiagram)(?:\s+(%%.*|.*[{:].*))?$)");
    return start;
}

/// "only one", "zero or more", "1+" and the rest, or crow's feet.
End endOf(int entity, const std::string& written) {
    static const Pattern many(R"(many|more|\+)");
    static const Pattern zero("zero|0|^many$");
    End end{entity};
    if (written.find_first_of("|{}") != std::string::npos) {
        readCrowsFoot(written, end);
    } else {
        end.count = many.match(written) ? End::Count::Many : End::Count::One;
        end.optional = zero.match(written).has_value();
    }
    return end;
}

class MermaidReader {
public:
    Imported read(std::string_view text) {
        static const Pattern fence("^(?:```|~~~|:::$|</)");
        bool inDiagram = false;
        bool inQuote = false;
        for (std::string_view line : trimmedLines(text)) {
            ++line_;
            if (line.size() > longestLine) {
                if (inDiagram)
                    sketch_.skipText(line_, line);
                continue;
            }
            if (inQuote)
                line = trimmed(line.substr(std::min(line.find_first_not_of("> "), line.size())));
            if (const auto start = diagramStart().match(line)) {
                closeDiagram();
                inDiagram = true;
                inQuote |= line.starts_with('>');
                readLine((*start)[1]);
            } else if (inDiagram && fence.match(line)) {
                inDiagram = inQuote = false;
            } else if (inDiagram) {
                readLine(std::string(line));
            }
        }
        closeDiagram();
        settleAttributes();
        return sketch_.finish();
    }

private:
    void closeDiagram() {
        if (open_)
            sketch_.skip(sketch_.entity(*open_).line, "A bracket is never closed: } is missing");
        open_.reset();
        inDescription_ = false;
        sketch_.startDiagram();
    }

    void readLine(std::string rest) {
        while (!rest.empty() && !rest.starts_with("%%")) {
            if (inDescription_) {
                inDescription_ = rest.find('}') == std::string::npos;
                return;
            }
            const auto left = open_ ? readInEntity(rest) : readStatement(rest);
            if (!left) {
                sketch_.skipText(line_, rest);
                if (rest.ends_with('}'))
                    open_.reset();
                return;
            }
            rest = trimmed(*left);
        }
    }

    int entityOf(const std::string& name, const std::string& title) {
        const int entity = sketch_.entityFor(unquoted(name), line_);
        if (!title.empty())
            sketch_.setTitle(entity, unquoted(title));
        return entity;
    }

    /// These give what is left of the line, or nothing if they do not understand it.
    std::optional<std::string> readStatement(const std::string& text) {
        static const std::string count =
            R"((\|[|o{]|\}[|o]|o[|{]|one or (?:zero|more|many)|zero or (?:one|more|many)|only one|many\([01]\)|[01]\+|many|one|1|u))";
        static const Pattern relationship("^" + entityName + titleAndClasses + R"(\s*)" + count +
                                          R"(\s*(?:[-.]{2}|optionally to|to)\s*)" + count + R"(\s*)" + entityName +
                                          titleAndClasses + R"re(\s*(?::\s*(?:"([^"]*)"(.*)|(.*?)\s*(%%.*)?))?$)re");
        static const Pattern entity("^" + entityName + titleAndClasses + R"(\s*(?:(\{)(.*)|%%.*)?$)");
        static const Pattern decoration(
            R"(^(?:(?:title|direction|style|classDef|class|subgraph)\s+[^\s{]|acc(?:Title|Descr)\s*[:{]|end$))");

        if (const auto parts = relationship.match(text)) {
            const auto& p = *parts;
            const int from = entityOf(p[1], p[2]);
            sketch_.addLine({endOf(from, p[3]), endOf(entityOf(p[5], p[6]), p[4]), p[7] + p[9], line_});
            return p[8];
        }
        if (decoration.match(text)) {
            inDescription_ = text.starts_with("accDescr") && text.find_first_of(":}") == std::string::npos;
            return "";
        }
        if (const auto parts = entity.match(text)) {
            last_ = entityOf((*parts)[1], (*parts)[2]);
            if (!(*parts)[3].empty())
                open_ = last_;
            return (*parts)[4];
        }
        if (text.starts_with('{') && last_) {
            open_ = last_;
            return text.substr(1);
        }
        return std::nullopt;
    }

    std::optional<std::string> readInEntity(const std::string& text) {
        static const std::string word = R"((`[^`]*`|(?:~[^~]*~|\([^)]*\)|[^\s"{}(~])+))";
        static const Pattern pattern("^" + word + R"(\s+)" + word +
                                     R"re(((?:[\s,]+[PFU]K\b)*)\s*(?:"([^"]*)")?(.*))re");
        static const Pattern notNull(R"(\bnot[ _-]null|\brequired\b)");
        static const Pattern nullable(R"(\bnullable\b|^null$|^optional$)");
        if (text.starts_with('}')) {
            open_.reset();
            return text.substr(1);
        }
        const auto parts = pattern.match(text);
        if (!parts)
            return std::nullopt;
        const std::string keys = asciiLower((*parts)[3]);
        Attribute attribute{
            .name = unquoted((*parts)[2]), .type = unquoted((*parts)[1]), .comment = (*parts)[4], .line = line_};
        attribute.primary = keys.find("pk") != std::string::npos || attribute.name.starts_with('*');
        attribute.foreign = keys.find("fk") != std::string::npos;
        attribute.unique = keys.find("uk") != std::string::npos;
        if (notNull.match(attribute.comment))
            attribute.nullable = false;
        else if (nullable.match(attribute.comment) || attribute.type.ends_with('?'))
            attribute.nullable = true;
        if (attribute.name.starts_with('*'))
            attribute.name.erase(0, 1);
        if (attribute.type.ends_with('?'))
            attribute.type.pop_back();
        sketch_.addAttribute(*open_, std::move(attribute));
        return (*parts)[5];
    }

    /// Two habits that only the whole diagram shows: the name before the type, and marking just the nullable columns.
    void settleAttributes() {
        const std::vector<Attribute*> all = sketch_.attributes();
        const auto count = [&](const auto& holds) { return std::ranges::count_if(all, holds); };
        const bool swapped = count([](const Attribute* each) { return isKnownType(each->name); }) >
                             count([](const Attribute* each) { return isKnownType(each->type); });
        const bool restRequired = count([](const Attribute* each) { return each->comment == "nullable"; }) > 0 &&
                                  count([](const Attribute* each) { return each->nullable == false; }) == 0;
        for (Attribute* attribute : all) {
            if (swapped)
                std::swap(attribute->name, attribute->type);
            if (restRequired && !attribute->nullable)
                attribute->nullable = false;
        }
    }

    Sketch sketch_;
    int line_ = 0;
    std::optional<int> open_; ///< The entity whose attributes are being read.
    std::optional<int> last_;
    bool inDescription_ = false;
};

} // namespace

bool looksLikeMermaid(std::string_view text) {
    return text.find("erDiagram") != std::string_view::npos && diagramStart().matchesALine(text);
}

Imported readMermaid(std::string_view text, const std::string&) {
    return MermaidReader().read(withPlainSpaces(text));
}

} // namespace rowsmith
