#include "model/import/diagrams/plantuml_macros.h"

#include "model/import/diagrams/pattern.h"
#include "model/import/text.h"
#include "model/key_names.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

namespace rowsmith::diagram {
namespace {

constexpr int deepest = 32;
constexpr size_t mostExpandedBytes = size_t{32} << 20;

struct Macro {
    bool takesArguments = false;
    std::vector<std::pair<std::string, std::string>> parameters; ///< Each with its default.
    std::string body;
    bool expanding = false;
};

bool isWordByte(char c) {
    return c == '_' || c == '$' || std::isalnum(static_cast<unsigned char>(c)) || static_cast<unsigned char>(c) >= 0x80;
}

/// Calls `replace` with each word and the text after it, from which it may take more.
template <typename Replace>
std::string replaceWords(std::string_view text, const Replace& replace) {
    std::string result;
    while (!text.empty()) {
        const auto length = static_cast<size_t>(std::ranges::find_if_not(text, isWordByte) - text.begin());
        const std::string word(text.substr(0, std::max<size_t>(length, 1)));
        text.remove_prefix(word.size());
        result += length > 0 ? replace(word, text) : word;
    }
    return result;
}

/// Takes "(a, b)" off the front.
std::optional<std::vector<std::string>> takeArguments(std::string_view& text) {
    std::vector<std::string> arguments;
    int depth = 0;
    bool quoted = false;
    for (size_t i = 0, start = 1; i < text.size() && text[0] == '('; ++i) {
        quoted ^= text[i] == '"';
        depth += quoted ? 0 : text[i] == '(' ? 1 : text[i] == ')' ? -1 : 0;
        if (!quoted && (depth == 0 || (depth == 1 && text[i] == ','))) {
            arguments.push_back(unquoted(trimmed(text.substr(start, i - start))));
            start = i + 1;
        }
        if (depth == 0) {
            text.remove_prefix(i + 1);
            return arguments;
        }
    }
    return std::nullopt;
}

/// The mark that a macro's name stands for.
std::string markOf(std::string name) {
    static const std::map<std::string, std::string> marks{
        {"pk", "PK"},         {"primarykey", "PK"}, {"pkey", "PK"},          {"fk", "FK"},
        {"foreignkey", "FK"}, {"fkey", "FK"},       {"pfk", "PFK"},          {"pkfk", "PFK"},
        {"unique", "unique"}, {"uk", "unique"},     {"notnull", "not null"}, {"nn", "not null"},
        {"column", ""}};
    std::erase(name, '$');
    const auto found = marks.find(joined(nameWords(name), ""));
    return found == marks.end() ? "" : found->second.empty() ? " " : " <<" + found->second + ">>";
}

class Expander {
public:
    Expander(const std::string& place, Sketch& sketch) : place_(place), sketch_(sketch) {
        // These usually come from an included file.
        macros_["table"] = macros_["Table"] = {true, {{"x", ""}}, "entity x"};
    }

    std::vector<NumberedLine> run(std::string_view text) {
        bool inDiagram = text.find("@start") == std::string_view::npos;
        for (const std::string_view written : trimmedLines(text)) {
            ++line_;
            if (written.starts_with("@start") || written.starts_with("@end")) {
                inDiagram = written.starts_with("@startuml") || written.starts_with("@startchen");
                lines_.push_back({line_, std::string(written)});
            } else if (inDiagram && written.size() > longestLine) {
                sketch_.skipText(line_, written);
            } else if (inDiagram) {
                readLine(withoutComments(written));
            }
        }
        return std::move(lines_);
    }

private:
    std::string withoutComments(std::string_view text) {
        std::string kept;
        while (!text.empty() && (inComment_ || !kept.empty() || !text.starts_with('\''))) {
            const size_t edge = text.find(inComment_ ? "'/" : "/'");
            kept += inComment_ ? "" : text.substr(0, edge);
            if (edge == std::string_view::npos)
                break;
            inComment_ = !inComment_;
            text.remove_prefix(edge + 2);
        }
        return std::string(trimmed(kept));
    }

    void readLine(const std::string& text) {
        static const Pattern bodyEnd(R"(^!end\s*(?:definelong|procedure|function))");
        if (defining_ && bodyEnd.match(text))
            defining_ = nullptr;
        else if (defining_)
            defining_->body += (defining_->body.empty() ? "" : "\n") + text.substr(text.starts_with("!return") ? 7 : 0);
        else if (text.starts_with('!'))
            readDirective(text);
        else if (!text.empty())
            addExpanded(text);
    }

    void readDirective(const std::string& text) {
        static const Pattern definition(
            R"(^!(?:(define)|definelong|(?:unquoted\s+)?(?:procedure|function))\s+([\w$]+)(.*))");
        static const Pattern variable(R"(^!(\$?\w+)\s*\??=\s*(.*))");
        static const Pattern harmless(R"(^!(?:theme|pragma|undef|log|assert|endif|else))");
        if (const auto parts = definition.match(text)) {
            std::string_view rest = (*parts)[3];
            const auto parameters = takeArguments(rest);
            Macro& macro = macros_[(*parts)[2]] = {.takesArguments = parameters.has_value()};
            for (const std::string& each : parameters.value_or(std::vector<std::string>())) {
                const size_t equals = std::min(each.find('='), each.size());
                macro.parameters.emplace_back(trimmed(each.substr(0, equals)),
                                              unquoted(trimmed(each.substr(std::min(equals + 1, each.size())))));
            }
            rest = trimmed(rest);
            macro.body = rest.substr(rest.starts_with("!return") ? 7 : 0);
            defining_ = (*parts)[1].empty() && rest.empty() ? &macro : nullptr;
        } else if (const auto assigned = variable.match(text)) {
            macros_[(*assigned)[1]] = {.body = unquoted((*assigned)[2])};
        } else if (!harmless.match(text)) {
            sketch_.skip(line_, (text.starts_with("!include") ? "Other files are not opened: " : "Not evaluated: ") +
                                    excerpt(text));
        }
    }

    void addExpanded(const std::string& text) {
        marks_.clear();
        const std::string expanded = expand(text, 0);
        for (const std::string_view line : trimmedLines(expanded)) {
            if (line.size() + marks_.size() > longestLine)
                sketch_.skipText(line_, line);
            else if (!line.empty())
                lines_.push_back({line_, std::string(line) + marks_});
        }
    }

    std::string expand(std::string_view text, int depth) {
        return replaceWords(text, [&](const std::string& word, std::string_view& rest) {
            const auto found = macros_.find(word);
            Macro* macro = found == macros_.end() || found->second.expanding ? nullptr : &found->second;
            const std::string mark = rest.starts_with('(') ? markOf(word) : "";
            if (!macro && mark.empty())
                return word;
            if (depth > deepest)
                throw InputError(fmt::format("{}, line {}", place_, line_),
                                 fmt::format("macros are nested more than {} deep", deepest));
            auto arguments = !macro || macro->takesArguments ? takeArguments(rest) : std::vector<std::string>();
            if (!arguments)
                return word;
            for (std::string& argument : *arguments)
                argument = expand(argument, depth + 1);
            marks_ += mark;
            return macro ? call(*macro, *arguments, depth) : joined(*arguments, " : ");
        });
    }

    std::string call(Macro& macro, const std::vector<std::string>& arguments, int depth) {
        const std::string body = replaceWords(macro.body, [&](const std::string& word, std::string_view&) {
            const auto found = std::ranges::find(macro.parameters, word, &std::pair<std::string, std::string>::first);
            const auto index = static_cast<size_t>(found - macro.parameters.begin());
            const std::string& value = found == macro.parameters.end() ? word
                                       : index < arguments.size()      ? arguments[index]
                                                                       : found->second;
            charge(value.size() + macro.parameters.size());
            return value;
        });
        charge(macro.body.size());
        macro.expanding = true;
        std::string expanded = expand(body, depth + 1);
        macro.expanding = false;
        return expanded;
    }

    /// Even an empty piece takes time, so it counts for something.
    void charge(size_t bytes) {
        expandedBytes_ += bytes + 8;
        if (expandedBytes_ > mostExpandedBytes)
            throw InputError(
                fmt::format("{}, line {}", place_, line_),
                fmt::format("macros expand to more than {} MiB, which is the limit", mostExpandedBytes >> 20));
    }

    const std::string& place_;
    Sketch& sketch_;
    std::map<std::string, Macro> macros_;
    std::vector<NumberedLine> lines_;
    Macro* defining_ = nullptr;
    std::string marks_;
    bool inComment_ = false;
    int line_ = 0;
    size_t expandedBytes_ = 0;
};

} // namespace

std::vector<NumberedLine> expandPlantUml(std::string_view text, const std::string& place, Sketch& sketch) {
    return Expander(place, sketch).run(text);
}

} // namespace rowsmith::diagram
