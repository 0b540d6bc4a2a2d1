#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/families.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

void check(Inspection& inspection) {
    for (const int htable : inspection.htables()) {
        const HTableSize& size = inspection.analysis.sizes[htable];
        const auto rows = [&](int family) { return size.families[family].rows; };
        const auto unlike = unlikeFamilies(inspection, htable, rows);
        if (!unlike)
            continue;
        const auto [sparse, full] = *unlike;
        const std::string spread =
            size.regions > 1 ? fmt::format(" Those few are spread over {}.", counted(size.regions, "region")) : "";
        raiseUnlikeFamilies(inspection, htable, sparse, full,
                            fmt::format("In {}, {} has {}, but {} only {}.{}", inspection.layout.htables[htable].name,
                                        familyText(inspection.layout, htable, full), counted(rows(full), "row"),
                                        familyText(inspection.layout, htable, sparse), countText(rows(sparse)),
                                        spread));
    }
}

} // namespace

Rule familyRowBalanceRule() {
    return {{.id = "family-row-balance",
             .paperNumber = "2.2",
             .severity = Severity::Warning,
             .title = "Families with very different numbers of rows",
             .explanation = "An HTable is cut into regions by row, as its largest family needs. A family with few rows "
                            "is cut in the same places, so a scan of it visits every region for a handful of rows. "
                            "Absent rows take no space, so that is the only cost.",
             .when = "When one family has cells in at most a tenth as many rows as another. A warning if moving or "
                     "merging it would pay, or if no statement touches the HTable; otherwise a note. Quiet for a "
                     "family that only keeps the root table's large objects aside.",
             .remedy = "Move the sparse family to an HTable of its own."},
            check};
}

} // namespace rowsmith
