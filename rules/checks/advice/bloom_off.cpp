#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/reshape.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

void check(Inspection& inspection) {
    for (const int index : inspection.htables()) {
        const HTableLayout& htable = inspection.layout.htables[index];
        for (int family = 0; family < std::ssize(htable.families); ++family) {
            if (htable.families[family].settings.bloom != Bloom::None)
                continue;
            double gets = 0;
            for (const Reading& reading : inspection.traffic().htables[index].reads) {
                const Access& access = *reading.access;
                if ((access.kind == AccessKind::Get || access.kind == AccessKind::MultiGet) &&
                    std::ranges::count(familiesRead(inspection.layout, access), family) > 0)
                    gets += reading.rate * access.probes;
            }
            if (gets <= 0)
                continue;
            const std::string message = fmt::format(
                "Family {} of {} has no Bloom filter, so each of its {} a second looks into every one of its files.",
                htable.families[family].name, htable.name, counted(gets, "Get"));
            inspection.raise(Severity::Note, inspection.aboutFamily(index, family), message).remedies =
                [=](const Analysis&) {
                    return std::vector{changingFamily("Use a ROW Bloom filter", index, family,
                                                      [](FamilySettings& settings) { settings.bloom = Bloom::Row; })};
                };
        }
    }
}

} // namespace

Rule bloomOffRule() {
    return {{.id = "bloom-off",
             .severity = Severity::Note,
             .title = "Gets without a Bloom filter",
             .explanation = "A family's data lies in several files. A Bloom filter lets a Get skip the files that do "
                            "not hold its row; without one, it reads a block from each.",
             .when = "When statements get single rows from a family whose Bloom filter is NONE. Quiet for a family "
                     "that is only scanned, where a filter does nothing.",
             .remedy = "Use HBase's default, ROW."},
            check};
}

} // namespace rowsmith
