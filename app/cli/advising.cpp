#include "app/cli/advising.h"

#include "rules/advisor/advisor.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::cli {

Option budgetOption() {
    return {
        "budget", "FACTOR",
        fmt::format("The most storage, as a multiple of the mirror design's. The default is {}.", defaultBudgetFactor)};
}

Option pinOption() {
    return {.name = "pin",
            .valueName = "HTABLE",
            .help = "Keep this HTable or search index of the current design as it is, and design the rest around it.",
            .repeatable = true};
}

double budgetBytes(const Invocation& call, double mirrorBytes) {
    return call.numberOption("budget").value_or(defaultBudgetFactor) * mirrorBytes;
}

Design withPins(const Invocation& call, const Project& project) {
    Design design = project.design();
    const std::vector<SearchIndexLayout> indexes = resolveLayout(project.schema, design).searchIndexes;
    for (const std::string& name : call.repeatedOption("pin")) {
        const auto htable = std::ranges::find(design.htables, name, &HTable::name);
        const auto index = std::ranges::find(indexes, name, &SearchIndexLayout::name);
        if (htable != design.htables.end())
            htable->pinned = true;
        else if (index != indexes.end())
            design.searchIndexes[index - indexes.begin()].pinned = true;
        else
            throw InputError("--pin", fmt::format("the design {} has no HTable {}", design.name, name));
    }
    return design;
}

} // namespace rowsmith::cli
