#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/reshape.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

constexpr int manyVersions = 100;

void check(Inspection& inspection) {
    for (const int index : inspection.htables()) {
        const HTableLayout& htable = inspection.layout.htables[index];
        for (int family = 0; family < std::ssize(htable.families); ++family) {
            const int versions = htable.families[family].settings.versions;
            if (versions <= 1)
                continue;
            const double bytes = inspection.analysis.sizes[index].families[family].storedBytes;
            const std::string message = fmt::format(
                "Family {} of {} keeps {} versions of each cell, and SQL reads only the newest. With updates its {} "
                "can grow to {}, and values that were overwritten stay readable.",
                htable.families[family].name, htable.name, versions, bytesText(bytes), bytesText(bytes * versions));
            inspection
                .raise(versions >= manyVersions ? Severity::Warning : Severity::Note,
                       inspection.aboutFamily(index, family), message)
                .remedies = [=](const Analysis&) {
                return std::vector{changingFamily("Keep one version", index, family,
                                                  [](FamilySettings& settings) { settings.versions = 1; })};
            };
        }
    }
}

} // namespace

Rule oldVersionsRule() {
    return {
        {.id = "old-versions",
         .severity = Severity::Warning,
         .title = "Families that keep old values",
         .explanation = "A family can keep several versions of each cell. They are no history table: only the newest "
                        "is read unless asked for, a filter may match an older one, each column counts its own, and "
                        "deleting the newest brings back the one before.",
         .when =
             "A note for a family that keeps more than one version. A warning from 100, as a row then holds them all.",
         .remedy = "Keep one version, and model history as rows."},
        check};
}

} // namespace rowsmith
