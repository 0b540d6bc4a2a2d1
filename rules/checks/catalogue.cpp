#include "rules/checks/catalogue.h"

#include "model/error.h"
#include "rules/checks/rule.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace rowsmith {

Rule unresolvedRule();
Rule unmappedRule();
Rule rowsLostRule();
Rule keyNotUniqueRule();
Rule keyAmbiguousRule();
Rule lossyEncodingRule();
Rule expiryRule();
Rule illegalNameRule();
Rule illegalSettingRule();
Rule sizeLimitRule();
Rule cannotRunRule();
Rule dataProximityRule();
Rule familyCountRule();
Rule familyRowBalanceRule();
Rule familySizeBalanceRule();
Rule familyAccessMatchRule();
Rule workloadMissingRule();
Rule fullScanRule();
Rule overReadRule();
Rule reverseScanRule();
Rule keyOrderRule();
Rule hotspotRule();
Rule saltFanOutRule();
Rule randomSaltRule();
Rule splitMismatchRule();
Rule wideRowRule();
Rule writeFanOutRule();
Rule lostConstraintRule();
Rule lostAtomicityRule();
Rule changingKeyRule();
Rule nullableKeyRule();
Rule unusedHtableRule();
Rule unusedSearchIndexRule();
Rule cellOverheadRule();
Rule largeValueRule();
Rule oldVersionsRule();
Rule tombstonesRule();
Rule bloomOffRule();
Rule regionCountRule();
Rule heavyQueryRule();

const std::vector<Rule>& allRules() {
    // heavy-query comes last, as it gives way to any rule that names the cause.
    static const std::vector<Rule> rules{
        unresolvedRule(),
        unmappedRule(),
        rowsLostRule(),
        keyNotUniqueRule(),
        keyAmbiguousRule(),
        lossyEncodingRule(),
        expiryRule(),
        illegalNameRule(),
        illegalSettingRule(),
        sizeLimitRule(),
        cannotRunRule(),
        dataProximityRule(),
        familyCountRule(),
        familyRowBalanceRule(),
        familySizeBalanceRule(),
        familyAccessMatchRule(),
        workloadMissingRule(),
        fullScanRule(),
        overReadRule(),
        reverseScanRule(),
        keyOrderRule(),
        hotspotRule(),
        saltFanOutRule(),
        randomSaltRule(),
        splitMismatchRule(),
        wideRowRule(),
        writeFanOutRule(),
        lostConstraintRule(),
        lostAtomicityRule(),
        changingKeyRule(),
        nullableKeyRule(),
        unusedHtableRule(),
        unusedSearchIndexRule(),
        cellOverheadRule(),
        largeValueRule(),
        oldVersionsRule(),
        tombstonesRule(),
        bloomOffRule(),
        regionCountRule(),
        heavyQueryRule(),
    };
    return rules;
}

const std::vector<RuleInfo>& ruleCatalogue() {
    static const std::vector<RuleInfo> catalogue = [] {
        std::vector<RuleInfo> all;
        for (const Rule& rule : allRules())
            all.push_back(rule.info);
        std::ranges::stable_sort(all, {}, [](const RuleInfo& info) {
            return std::tuple(info.severity != Severity::Error, info.paperNumber.empty(), info.severity);
        });
        return all;
    }();
    return catalogue;
}

const RuleInfo& ruleInfo(std::string_view id) {
    const std::vector<RuleInfo>& catalogue = ruleCatalogue();
    if (const auto found = std::ranges::find(catalogue, id, &RuleInfo::id); found != catalogue.end())
        return *found;
    std::vector<std::string> ids;
    ids.reserve(catalogue.size());
    for (const RuleInfo& info : catalogue)
        ids.emplace_back(info.id);
    const auto near = nearestName(id, ids);
    throw InputError(fmt::format("There is no rule {}.{}", id, near ? fmt::format(" Did you mean {}?", *near) : ""));
}

} // namespace rowsmith
