#include "model/import/diagrams/diagrams.h"
#include "model/import/diagrams/pattern.h"
#include "model/import/diagrams/plantuml_macros.h"
#include "model/import/diagrams/sketch.h"
#include "model/import/text.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

namespace rowsmith {
namespace {

using namespace diagram;
using Lines = std::span<const NumberedLine>;

const std::string name = R"(("(?:""|[^"])*"|[\w$]+(?:\.[\w$]+)*))";

/// Without Creole and HTML. Stereotypes such as <<PK>> stay.
std::string plain(std::string_view text) {
    static const Pattern tags(
        R"((?<!<)<(?:/?(?:b|i|u|s|w|color|back|size|font|img|sub|sup|plain)\b[^<>]*|[&$][^<>]*)>|\*\*|""|//|\{(?:field|static|abstract)\})");
    static const Pattern underline(R"((?<!\w)__(.+?)__(?!\w))");
    static const Pattern lineBreak(R"(\\[nlr])");
    return std::string(trimmed(lineBreak.replace(underline.replace(tags.replace(text, ""), R"(\1)"), "\n")));
}

bool isSeparator(const NumberedLine& line) {
    static const Pattern separator(R"(^(--|\.\.|==|__)(?:.*\1|[-.=_])?$)");
    static const Pattern underlinedName(R"(^__\w+__$)");
    return separator.match(line.text) &&
           (!underlinedName.match(line.text) || line.text.find_first_not_of('_') == std::string::npos);
}

Attribute attributeOf(const NumberedLine& line) {
    static const Pattern underlined(R"(<u>|(?<!\w)__\w.*__|<&key>)");
    // A star is not bold markup where three stand together.
    Attribute attribute = parseAttribute(plain(line.text.starts_with("***") ? "* " + line.text.substr(1) : line.text));
    // Underlining has other meanings where macros give the marks.
    attribute.underlined = underlined.match(line.text) && !attribute.foreign && !attribute.nullable.has_value();
    attribute.line = line.number;
    return attribute;
}

End endOf(int entity, const std::string& member, const std::string& label, const std::string& head) {
    End end{.entity = entity, .attribute = member};
    if (head.find_first_of("{}") != std::string::npos || head == "||" || head == "|o" || head == "o|") {
        readCrowsFoot(head, end);
    } else {
        end.head = !head.empty();
        if (readCount(label, end) && !end.optional && end.count == End::Count::One)
            end.optional = false;
    }
    return end;
}

class PlantUmlReader {
public:
    Imported read(std::string_view text, const std::string& place) {
        const std::vector<NumberedLine> lines = expandPlantUml(withPlainSpaces(text), place, sketch_);
        for (rest_ = lines; !rest_.empty();)
            readStatement(take());
        for (auto& [id, diamond] : diamonds_)
            sketch_.addDiamond(id, diamond.ends, std::move(diamond.attributes), diamond.line);
        return sketch_.finish();
    }

private:
    struct Diamond {
        int line = 0;
        std::vector<Attribute> attributes;
        std::vector<End> ends;
    };

    const NumberedLine& take() {
        const NumberedLine& line = rest_.front();
        rest_ = rest_.subspan(1);
        return line;
    }

    /// The lines before the one that matches, which is taken too.
    Lines takeUntil(const Pattern& closer, int openedAt) {
        const auto end = std::ranges::find_if(
            rest_, [&](const NumberedLine& line) { return line.text.starts_with("@end") || closer.match(line.text); });
        const Lines inside(rest_.begin(), end);
        if (end == rest_.end() || end->text.starts_with("@end"))
            sketch_.skip(openedAt, "This block is never closed");
        rest_ = {end == rest_.end() ? end : end + 1, rest_.end()};
        return inside;
    }

    Lines takeBody(int openedAt) {
        static const Pattern closer(R"(^\}\s*(?:'.*)?$)");
        return takeUntil(closer, openedAt);
    }

    void readStatement(const NumberedLine& line) {
        static const Pattern member("^" + name + R"(\s*:\s*(.+))");
        if (line.text.starts_with('@'))
            return sketch_.startDiagram();
        if (readLink(line) || readDeclaration(line) || skipDecoration(line))
            return;
        if (const auto parts = member.match(line.text))
            sketch_.addAttribute(entityOf((*parts)[1], line.number), attributeOf({line.number, (*parts)[2]}));
        else
            sketch_.skipText(line.number, line.text);
    }

    bool skipDecoration(const NumberedLine& line) {
        static const Pattern note(
            R"re(^(?:floating\s+)?[rh]?note\b(?:\s*("[^"]*"))?(?:.*?\bas\s+(\w+))?(.*(?<!:):(?!:))?)re");
        static const Pattern textBlock(
            R"(^(?:(?:title|(?:(?:left|right|center)\s+)?(?:header|footer))$|legend\b(?:\s+(?:left|right|top|bottom|center))*$))");
        static const Pattern textEnd(R"(^end\s*(?:[rh]?note|title|header|footer|legend)$)");
        static const Pattern styleEnd("</style>");
        static const Pattern other(
            R"(^(?:[{}]|(?:skinparam|hide|show|remove|restore|title|(?:(?:left|right|center)\s+)?(?:header|footer)|caption|legend|scale|set|left to right|top to bottom|package|namespace|together|frame|folder|rectangle|database|node|cloud|allow_?mixing|newpage|page|url|mainframe|sprite)\b))");
        if (const auto parts = note.match(line.text)) {
            notEntities_.insert((*parts)[2]);
            if ((*parts)[1].empty() && (*parts)[3].empty())
                takeUntil(textEnd, line.number);
        } else if (textBlock.match(line.text)) {
            takeUntil(textEnd, line.number);
        } else if (line.text == "<style>") {
            takeUntil(styleEnd, line.number);
        } else if (!other.match(line.text)) {
            return false;
        } else if (line.text.ends_with('{') &&
                   (asciiLower(line.text).starts_with("skinparam") || line.text.starts_with("sprite"))) {
            takeBody(line.number);
        }
        return true;
    }

    /// Links may leave out the package, or use the title.
    std::string idOf(const std::string& written) const {
        std::string id = plain(unquoted(written));
        for (const std::string& each : {id, id.substr(id.rfind('.') + 1)}) {
            if (const auto found = declared_.find(each); found != declared_.end())
                return found->second;
        }
        return id;
    }

    int entityOf(const std::string& written, int line) { return sketch_.entityFor(idOf(written), line); }

    bool readDeclaration(const NumberedLine& line) {
        static const Pattern declaration(
            R"(^(?:abstract\s+)?(entity|class|object|table|map|struct|abstract|enum|interface|relationship)\s+)" +
            name + R"((?:\s*<<.*?>>)*(?:\s+as\s+)" + name + R"()?(?:<<.*?>>|[^{])*(\{(?:(.*)(\}))?)?)");
        const auto parts = declaration.match(line.text);
        if (!parts)
            return false;
        const std::string kind = asciiLower((*parts)[1]);
        const bool idFirst = (*parts)[3].empty() || ((*parts)[3].starts_with('"') && !(*parts)[2].starts_with('"'));
        const std::string id = plain(unquoted((*parts)[idFirst ? 2 : 3]));
        const std::string title = plain(unquoted((*parts)[idFirst ? 3 : 2]));

        const NumberedLine sameLine{line.number, std::string(trimmed((*parts)[5]))};
        Lines body(&sameLine, sameLine.text.empty() ? 0 : 1);
        const bool braceBelow = (*parts)[4].empty() && !rest_.empty() && rest_[0].text == "{";
        if (braceBelow || (!(*parts)[4].empty() && (*parts)[6].empty()))
            body = takeBody(braceBelow ? take().number : line.number);

        if (kind == "enum" || kind == "interface") {
            notEntities_.insert(id);
            std::vector<std::string> labels;
            for (const NumberedLine& each : body)
                labels.push_back(parseAttribute(plain(each.text)).name);
            sketch_.defineEnum(id, std::move(labels));
        } else if (kind == "relationship") {
            diamonds_[id].line = line.number;
            std::ranges::transform(body, std::back_inserter(diamonds_[id].attributes), attributeOf);
        } else {
            const int entity = sketch_.entityFor(id, line.number);
            declared_[id] = id;
            declared_.try_emplace(title, id);
            sketch_.setTitle(entity, title);
            readMembers(entity, body);
        }
        return true;
    }

    void readMembers(int entity, Lines body) {
        static const Pattern method(R"(^\{method\}|^[^:]*\w\(\)|^[-+#~]\s*\w+\([^)]*\)\s*(?::|$))");
        static const Pattern startsWithName(R"(^[\w"`@$])");
        const auto hasColon = [](const NumberedLine& line) { return line.text.find(':') != std::string::npos; };
        // Plain words above a dotted line describe the entity.
        if (const auto line = std::ranges::find_if(body, isSeparator);
            line != body.end() && line->text.starts_with("..") && std::none_of(body.begin(), line, hasColon) &&
            std::any_of(line, body.end(), hasColon)) {
            for (auto above = body.begin(); above != line; ++above)
                sketch_.entity(entity).comment += plain(above->text);
            body = {line + 1, body.end()};
        }
        std::vector<Attribute> attributes;
        std::optional<size_t> aboveLine;
        for (const NumberedLine& line : body) {
            if (isSeparator(line)) {
                aboveLine = aboveLine || attributes.empty() ? aboveLine : attributes.size();
            } else if (Attribute attribute = attributeOf(line);
                       method.match(plain(line.text)) || !startsWithName.match(attribute.name)) {
                sketch_.skipText(line.number, line.text);
            } else {
                attributes.push_back(std::move(attribute));
            }
        }
        // By convention the key stands above the line; but in a class, all the fields do, above the methods.
        const auto top = std::span(attributes).first(aboveLine.value_or(0));
        const bool starred = std::ranges::any_of(top, [](const Attribute& each) { return each.nullable == false; });
        for (Attribute& attribute : top)
            attribute.underlined |=
                starred ? attribute.nullable == false : top.size() < attributes.size() && top.size() <= 3;
        for (Attribute& attribute : attributes)
            sketch_.addAttribute(entity, std::move(attribute));
    }

    bool readLink(const NumberedLine& line) {
        static const std::string side = name + R"re((?:::"?([\w$]+)"?)?)re";
        static const std::string label = R"re(\s*(?:"([^"]*)"\s*)?)re";
        static const Pattern link(
            "^" + side + label +
            R"((<\||\}[|o]?|\|[|o]|[<^*#+]|(?<=[\s"])[ox])?([-.=]+(?:\[[^\]]*\]|left|right|up|down|le|ri|do|[lrud])*[-.=]+|[-.=]+(?:\[[^\]]*\])?))" +
            R"((\|>|[|o]?\{|[|o]\||[>^*#+]|[ox](?=[\s"]))?)" + label + side + R"(\s*(?:#\S+\s*)?(?::\s*(.*))?$)");
        static const Pattern chenLink("^" + name + R"(\s*([-=])(\w+|\([^)]*\))[-=]\s*)" + name + "$");
        if (const auto parts = chenLink.match(line.text);
            parts && (diamonds_.contains(idOf((*parts)[1])) || diamonds_.contains(idOf((*parts)[4])))) {
            const bool diamondFirst = diamonds_.contains(idOf((*parts)[1]));
            End end{entityOf((*parts)[diamondFirst ? 4 : 1], line.number)};
            readCount((*parts)[3], end);
            diamonds_[idOf((*parts)[diamondFirst ? 1 : 4])].ends.push_back(std::move(end));
            return true;
        }
        const auto parts = link.match(line.text);
        if (!parts)
            return false;
        const auto& p = *parts;
        if (p[5].find("hidden") != std::string::npos || notEntities_.contains(idOf(p[1])) ||
            notEntities_.contains(idOf(p[8])))
            return true;
        static const Pattern direction(R"(^[<>]\s*|\s*[<>]$)");
        const int from = entityOf(p[1], line.number);
        Line drawn{endOf(from, p[2], p[3], p[4]), endOf(entityOf(p[8], line.number), p[9], p[7], p[6]),
                   plain(unquoted(direction.replace(p[10], ""))), line.number};
        // Inheritance.
        if (p[4] == "<|" || p[6] == "|>")
            drawn.from.count = drawn.to.count = End::Count::One;
        sketch_.addLine(std::move(drawn));
        return true;
    }

    Sketch sketch_;
    Lines rest_;
    std::map<std::string, std::string> declared_; ///< Ids, by id or title.
    std::set<std::string> notEntities_;
    std::map<std::string, Diamond> diamonds_;
};

} // namespace

bool looksLikePlantUml(std::string_view text) {
    static const Pattern start(R"(^(?:@start(?:uml|chen)\b|entity\s+\S.*\{$))");
    return start.matchesALine(text);
}

Imported readPlantUml(std::string_view text, const std::string& place) {
    return PlantUmlReader().read(text, place);
}

} // namespace rowsmith
