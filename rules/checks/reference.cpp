#include "rules/checks/catalogue.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

constexpr std::string_view introduction = R"(# Rule reference

<!-- Made from the rules by `rowsmith rules --markdown`. Edit rules/checks/, not this page. -->

[Findings and fixes](findings.md) says how to read, fix and accept what these rules find. A number such as 2.1 is the
rule's number in Ouanouki et al., "Toward building RDB to HBase conversion rules" (Journal of Big Data 4:10, 2017).

| Rule | Paper | At worst | Finds |
|---|---|---|---|
)";

std::string wrapped(std::string text) {
    constexpr size_t width = 120;
    for (size_t start = 0; text.size() - start > width;) {
        const size_t space = text.rfind(' ', start + width);
        text[space] = '\n';
        start = space + 1;
    }
    return text + "\n";
}

} // namespace

std::string ruleReference() {
    std::string page(introduction);
    for (const RuleInfo& rule : ruleCatalogue())
        page += fmt::format("| [`{0}`](#{0}) | {1} | {2} | {3} |\n", rule.id, rule.paperNumber, nameOf(rule.severity),
                            rule.title);
    for (const RuleInfo& rule : ruleCatalogue()) {
        const std::string number = rule.paperNumber.empty() ? "" : fmt::format(" (rule {})", rule.paperNumber);
        page += fmt::format("\n## {}\n\n", rule.id);
        page += wrapped(fmt::format("**{}{}.** {}", rule.title, number, rule.explanation)) + "\n";
        page += wrapped(fmt::format("*Raised:* {}", rule.when)) + "\n";
        page += wrapped(fmt::format("*Remedy:* {}", rule.remedy));
    }
    return page;
}

} // namespace rowsmith
