#include "app/cli/command.h"
#include "app/cli/invocation.h"
#include "app/cli/output.h"
#include "rules/checks/catalogue.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace rowsmith::cli {
namespace {

std::string explanationText(const RuleInfo& rule) {
    return fmt::format("{}{}\n\n{}\n{}\n{}", rule.title,
                       rule.paperNumber.empty() ? "" : fmt::format(" (rule {})", rule.paperNumber),
                       paragraph(rule.explanation, 0), paragraph(fmt::format("Raised: {}", rule.when), 0),
                       paragraph(fmt::format("Remedy: {}", rule.remedy), 0));
}

Status run(Invocation& call) {
    const bool one = !call.arguments().empty();
    const std::vector<RuleInfo> rules = one ? std::vector{ruleInfo(call.arguments().front())} : ruleCatalogue();
    TextRows rows;
    for (const RuleInfo& rule : rules) {
        call.result()["rules"].push_back({{"id", rule.id},
                                          {"paperRule", rule.paperNumber.empty() ? Json() : Json(rule.paperNumber)},
                                          {"severity", nameOf(rule.severity)},
                                          {"title", rule.title},
                                          {"explanation", rule.explanation},
                                          {"when", rule.when},
                                          {"remedy", rule.remedy}});
        rows.push_back({std::string(rule.id), std::string(rule.paperNumber), std::string(nameOf(rule.severity)),
                        std::string(rule.title)});
    }
    if (one)
        call.print(explanationText(rules.front()));
    else
        call.print(call.has("markdown") ? ruleReference() : textTable({"Rule", "Paper", "At worst", "Finds"}, rows));
    return Status::Fine;
}

} // namespace

Command rulesCommand() {
    return {.name = "rules",
            .summary = "List the rules, or explain one.",
            .arguments = {{"RULE", "The rule to explain.", Argument::Count::Optional}},
            .options = {{"markdown", "", "Print the whole reference as Markdown."}},
            .run = run};
}

} // namespace rowsmith::cli
