#include "rules/advisor/reasons.h"

#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

bool reads(const Plan& plan, int htable) {
    const auto in = [&](const ReadPlan& read) {
        return std::ranges::count(read.accesses, htable, &Access::htable) > 0;
    };
    return in(plan.read) || (plan.write && std::ranges::any_of(plan.write->lookups, in, &Lookup::plan));
}

} // namespace

std::string reasonFor(const Analysis& with, int htable, const std::function<Plan(int statement)>& without) {
    std::vector<std::pair<double, std::string>> served;
    std::vector<std::string> dependent;
    for (int index = 0; index < std::ssize(with.plans); ++index) {
        const Plan& plan = with.plans[index];
        if (!reads(plan, htable))
            continue;
        const Statement& statement = with.scenario->workload->statements[index];
        const Plan other = without(index);
        if (!other.error.empty()) {
            dependent.push_back(statement.name);
            continue;
        }
        std::string times = durationText(plan.cost.ms);
        if (const std::string otherTime = durationText(other.cost.ms); otherTime != times)
            times += fmt::format(", against {} without it", otherTime);
        served.emplace_back(statement.rate * (other.cost.ms - plan.cost.ms),
                            fmt::format("{} ({})", statement.name, times));
    }
    std::ranges::stable_sort(served, std::greater{}, [](const auto& each) { return each.first; });
    std::vector<std::string> texts;
    texts.reserve(served.size());
    for (auto& [gain, text] : served)
        texts.push_back(std::move(text));
    std::vector<std::string> sentences;
    if (!texts.empty())
        sentences.push_back(fmt::format("Serves {}.", listed(texts, 3)));
    if (!dependent.empty())
        sentences.push_back(fmt::format("Serves {}, which cannot run without it.", listed(dependent, 3)));
    return joined(sentences, " ");
}

} // namespace rowsmith
