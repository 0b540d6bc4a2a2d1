#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/plan/load.h"

#include <fmt/core.h>

#include <cmath>

namespace rowsmith {
namespace {

void check(Inspection& inspection) {
    const int servers = inspection.analysis.scenario->hardware.servers;
    double regions = 0;
    for (const int htable : inspection.htables()) {
        const bool declared = inspection.layout.table(inspection.layout.node({htable, 0})).rows.has_value();
        regions += declared ? inspection.analysis.sizes[htable].regions : 0;
    }
    if (regions <= mostRegionsPerServer * servers)
        return;
    inspection.raise(
        Severity::Note, inspection.aboutDesign(),
        fmt::format(
            "The design has {}, which is {} for each of the {} in the hardware profile. At 200 a server, it needs {}.",
            counted(regions, "region"), countText(regions / servers), counted(servers, "server"),
            countText(std::ceil(regions / mostRegionsPerServer))));
}

} // namespace

Rule regionCountRule() {
    return {{.id = "region-count",
             .severity = Severity::Note,
             .title = "More regions than the servers can carry",
             .explanation = "Each region takes a share of its server's memory for writes. HBase's guide advises 20 to "
                            "200 regions a server; with more, flushes are small and compactions many.",
             .when = "Once for the design, when the regions come to more than 200 for each server of the hardware "
                     "profile. Quiet while no table's size is declared.",
             .remedy = "Add servers, raise the region size, compress, or merge small tables."},
            check};
}

} // namespace rowsmith
