#include "app/cli/command.h"
#include "app/cli/findings_output.h"
#include "app/cli/invocation.h"
#include "app/cli/output.h"
#include "model/error.h"
#include "model/lookup.h"
#include "model/wording.h"
#include "rules/guide/pattern_guide.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <iterator>

namespace rowsmith::cli {
namespace {

Relationship chosenRelationship(const Invocation& call, const Schema& schema) {
    const int one = tableNamed(schema, call.arguments()[1]);
    const int other = tableNamed(schema, call.arguments()[2]);
    const std::optional<std::string> via = call.option("via");
    std::vector<Relationship> direct;
    std::vector<Relationship> throughJunction;
    for (const Relationship& line : relationships(schema)) {
        if ((line.child == one && line.parent == other) || (line.child == other && line.parent == one)) {
            direct.push_back(line);
        } else if (const auto keys = line.parent == one ? junctionKeys(schema.tables[line.child]) : std::nullopt) {
            const int far = (*keys)[0] == line.key ? (*keys)[1] : (*keys)[0];
            const bool paired =
                std::ranges::count(*keys, line.key) > 0 && schema.tables[line.child].foreignKeys[far].table == other;
            if (paired && (one != other || line.key < far))
                throughJunction.push_back(line);
        }
    }
    std::vector<Relationship> found = direct.empty() ? throughJunction : direct;
    const auto wayOf = [&](const Relationship& line) {
        const Table& child = schema.tables[line.child];
        return direct.empty() ? child.name : joined(child.columnNames(child.foreignKeys[line.key].columns), ",");
    };
    std::vector<std::string> ways;
    std::ranges::transform(found, std::back_inserter(ways), wayOf);
    std::erase_if(found, [&](const Relationship& line) { return via && !sameName(wayOf(line), *via); });
    const std::string pair = schema.tables[one].name + " and " + schema.tables[other].name;
    if (ways.empty())
        throw InputError(fmt::format("No foreign key or junction table links {}.", pair));
    if (found.empty() || (found.size() > 1 && !via))
        throw InputError(fmt::format("Say with --via which link of {} is meant: {}.", pair, joined(ways, " or ")));
    return found.front();
}

std::string boxText(const PatternBox& box) {
    std::vector<std::string> families;
    for (const PatternBox::Band& band : box.families) {
        std::vector<std::string> items;
        items.reserve(band.items.size());
        for (const PatternBox::Item& item : band.items)
            items.push_back(item.kind == MemberKind::Root ? item.table
                                                          : fmt::format("{} as {}", item.table, nameOf(item.kind)));
        families.push_back(fmt::format("{}: {}", band.family, joined(items)));
    }
    return fmt::format("{} ({}) [{}]", box.htable, joined(box.key), joined(families, " | "));
}

std::string describe(const Pattern& pattern, Json& list) {
    std::string text = fmt::format("{}: {}{}{}{}\n{}", pattern.id, pattern.title,
                                   pattern.paperNumber.empty() ? "" : fmt::format(" (pattern {})", pattern.paperNumber),
                                   pattern.current ? ", current" : "", pattern.cheapest ? ", cheapest" : "",
                                   paragraph(pattern.description, 2));
    Json htables = Json::array();
    for (const PatternBox& box : pattern.picture) {
        text += "    " + boxText(box) + "\n";
        htables.push_back(boxText(box));
    }
    list.push_back({{"id", pattern.id},
                    {"paperPattern", pattern.paperNumber.empty() ? Json() : Json(pattern.paperNumber)},
                    {"title", pattern.title},
                    {"description", pattern.description},
                    {"htables", std::move(htables)},
                    {"current", pattern.current},
                    {"cheapest", pattern.cheapest},
                    {"preview", previewJson(pattern.preview)}});
    return text + (pattern.current ? "" : paragraph(capitalised(pattern.preview.summary()) + ".", 2)) + "\n";
}

std::string adviceText(Invocation& call, const PatternGuide& guide) {
    const auto alone = call.choiceOption("alone", {"no", "yes"});
    const auto together = call.choiceOption("together", {"no", "yes"});
    if (alone.has_value() != together.has_value())
        throw InputError("Answer both questions: give --alone and --together.");
    if (alone) {
        const Suggestion suggestion = suggestPattern(guide, *alone == 1, *together == 1);
        call.result()["suggested"] = guide.patterns[suggestion.pattern].id;
        return paragraph(fmt::format("Suggested: {}. {}", guide.patterns[suggestion.pattern].id, suggestion.reason), 0);
    }
    if (guide.questions.empty())
        return {};
    return fmt::format("No statement touches these tables. For a suggestion, answer:\n  --alone yes|no     {}\n  "
                       "--together yes|no  {}\n",
                       guide.questions[0], guide.questions[1]);
}

Status run(Invocation& call) {
    Project project = call.openProject();
    const Analysis analysis = analyse(prepareScenario(project), project.designs[project.currentDesign]);
    const PatternGuide guide =
        guidePatterns(analysis, checkDesign(analysis), chosenRelationship(call, analysis.schema()));
    if (guide.patterns.empty())
        throw InputError(guide.title, guide.refusal);

    call.result() = {{"relationship", guide.title},
                     {"kind", guide.kind},
                     {"questions", guide.questions},
                     {"patterns", Json::array()}};
    std::string text = fmt::format("{}: {}\n\n", guide.title, guide.kind);
    std::vector<std::string> ids;
    for (const Pattern& pattern : guide.patterns) {
        text += describe(pattern, call.result()["patterns"]);
        ids.push_back(pattern.id);
    }
    text += adviceText(call, guide);
    if (const auto choice = call.choiceOption("apply", ids)) {
        const Pattern& pattern = guide.patterns[*choice];
        project.designs[project.currentDesign] = pattern.design;
        call.saveProject(project);
        call.result()["applied"] = pattern.id;
        text = paragraph(
            fmt::format("Applied {} to {}: {}.", pattern.id, project.design().name, pattern.preview.summary()), 0);
    } else {
        text += "Apply one with --apply PATTERN. Times and sizes are estimates.";
    }
    call.print(text);
    return Status::Fine;
}

} // namespace

Command patternsCommand() {
    return {.name = "patterns",
            .summary = "Show the ways to store a relationship, with their costs, and apply one.",
            .arguments = {projectArgument(),
                          {"TABLE", "One end of the relationship."},
                          {"OTHER", "The other end, which may lie beyond a junction table."}},
            .options = {{"via", "NAME",
                         "The foreign key's columns, or the junction table, where there is more than one link."},
                        {"apply", "PATTERN", "Change the design to this pattern."},
                        {"alone", "yes|no", "Whether the child is meaningful without its parent."},
                        {"together", "yes|no", "Whether the two are usually read together."},
                        designOption()},
            .run = run};
}

} // namespace rowsmith::cli
