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
        const auto bytes = [&](int family) { return bytesPerRow(size.families[family]); };
        const auto unlike = unlikeFamilies(inspection, htable, bytes);
        if (!unlike)
            continue;
        const auto [small, large] = *unlike;
        const std::string splits =
            size.regions > 1 ? fmt::format(" Both are cut into {}.", counted(size.regions, "region")) : "";
        raiseUnlikeFamilies(inspection, htable, large, small,
                            fmt::format("In {}, {} takes {} a row, but {} only {}.{}",
                                        inspection.layout.htables[htable].name,
                                        familyText(inspection.layout, htable, large), bytesText(bytes(large)),
                                        familyText(inspection.layout, htable, small), bytesText(bytes(small)), splits));
    }
}

} // namespace

Rule familySizeBalanceRule() {
    return {
        {.id = "family-size-balance",
         .paperNumber = "3.1",
         .severity = Severity::Warning,
         .title = "Families of very different sizes",
         .explanation = "A region splits when its largest family is full, and takes the small families with it, so "
                        "they end up in many small files. Yet a small family beside a large one is often right in "
                        "today's HBase: a read of the small one never touches the large one, and the row stays atomic.",
         .when = "When a row of one family is at least ten times the size of a row of another. A warning if separating "
                 "or merging them would pay, or if no statement touches the HTable; otherwise a note. Quiet for a "
                 "family that only keeps the root table's large objects aside.",
         .remedy = "Move the large family to an HTable of its own."},
        check};
}

} // namespace rowsmith
