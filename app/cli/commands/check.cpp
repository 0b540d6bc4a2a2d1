#include "rules/checks/check.h"
#include "app/cli/command.h"
#include "app/cli/findings_output.h"
#include "app/cli/invocation.h"
#include "app/cli/output.h"
#include "model/wording.h"
#include "rules/checks/catalogue.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace rowsmith::cli {
namespace {

struct Selection {
    std::string_view rule; ///< Empty for every rule.
    bool all = false;

    bool includes(const FindingGroup& group) const { return rule.empty() || group.rule == rule; }
    static bool isPressing(const FindingGroup& group) { return group.severity != Severity::Note && !group.accepted; }
    bool withFixes(const FindingGroup& group) const { return all || isPressing(group); }
    int shown(const FindingGroup& group) const {
        return all ? group.count : std::min(group.count, isPressing(group) ? 3 : 1);
    }
};

std::string headingText(const FindingGroup& group) {
    const RuleInfo& rule = ruleInfo(group.rule);
    return fmt::format("{}: {}{}{}\n", group.accepted ? "Accepted" : capitalised(std::string(nameOf(group.severity))),
                       rule.title, rule.paperNumber.empty() ? "" : fmt::format(" (rule {})", rule.paperNumber),
                       group.count > 1 ? fmt::format(", {} times", group.count) : "");
}

std::string groupText(const Findings& findings, const FindingGroup& group, int shown,
                      const std::vector<std::vector<Fix>>& fixes) {
    std::string text = headingText(group);
    std::vector<std::string> rest;
    for (int i = 0; i < group.count; ++i) {
        if (i < shown)
            text += findingText(findings.all[group.first + i], fixes[group.first + i]);
        else
            rest.push_back(findings.all[group.first + i].subject.label);
    }
    if (!rest.empty())
        text += paragraph(fmt::format("Also {}. See them with --rule {}.", listed(rest, 4), group.rule), 2);
    return text + "\n";
}

Status run(Invocation& call) {
    const Project project = call.openProject();
    const Selection selection{call.has("rule") ? ruleInfo(*call.option("rule")).id : "",
                              call.has("all") || call.has("rule") || call.wantsJson()};
    const Analysis analysis = analyse(prepareScenario(project), project.designs[project.currentDesign]);
    const Findings findings = checkDesign(analysis);

    std::vector<int> wanted;
    for (const FindingGroup& group : findings.groups) {
        for (int i = 0; i < selection.shown(group) && selection.includes(group) && selection.withFixes(group) &&
                        !call.has("no-fixes");
             ++i)
            wanted.push_back(group.first + i);
    }
    std::vector<std::vector<Fix>> offered = offeredFixes(analysis, findings, wanted, call.progress());
    std::vector<std::vector<Fix>> fixes(findings.all.size());
    for (size_t i = 0; i < wanted.size(); ++i)
        fixes[wanted[i]] = std::move(offered[i]);

    Json& result = call.result();
    result = {{"design", project.design().name},
              {"errors", findings.errors},
              {"warnings", findings.warnings},
              {"notes", findings.notes},
              {"findings", Json::array()}};
    std::string text;
    for (const FindingGroup& group : findings.groups) {
        if (!selection.includes(group))
            continue;
        for (int i = group.first; call.wantsJson() && i < group.first + group.count; ++i)
            result["findings"].push_back(findingJson(findings.all[i], fixes[i]));
        text += groupText(findings, group, selection.shown(group), fixes);
    }
    text += fmt::format("The design {} has {}.", project.design().name, tallyText(findings));
    if (findings.errors + findings.warnings > 0)
        text +=
            "\nApply a fix with: rowsmith fix PROJECT ID [--choice N]. Read about a rule with: rowsmith rules RULE.";
    call.print(text);
    return findings.errors > 0 ? Status::Faulty : Status::Fine;
}

} // namespace

Command checkCommand() {
    return {
        .name = "check",
        .summary = "Run the rules on a design, and list what they find with its fixes.",
        .arguments = {projectArgument()},
        .options = {{"all", "", "Show every finding, and not only the weightiest of each rule."},
                    {"rule", "RULE", "Show every finding of this rule, and no others."},
                    {"no-fixes", "", "Do not try out fixes, which is quicker on a very large design."},
                    designOption()},
        .run = run,
        .details =
            "Errors mean that data or answers would be wrong, and give exit status 1. Times and sizes are estimates."};
}

} // namespace rowsmith::cli
