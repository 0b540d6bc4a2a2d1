#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/limits.h"
#include "rules/patterns/edits.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

constexpr double smallValueShare = 0.25;
constexpr double longKeyBytes = 100;

bool isPlain(const FamilySettings& settings) {
    return settings.encoding == BlockEncoding::None && settings.compression == Compression::None;
}

std::vector<Remedy> remedies(int htable) {
    const auto changing = [htable](bool compress) {
        return [=](Design& design) {
            for (Family& family : editableFamilies(design, htable)) {
                family.settings.encoding = BlockEncoding::FastDiff;
                if (compress && family.settings.compression == Compression::None)
                    family.settings.compression = Compression::Snappy;
            }
        };
    };
    return {{"Switch on the FAST_DIFF block encoding", changing(false)},
            {"Switch on FAST_DIFF and Snappy compression", changing(true)}};
}

void check(Inspection& inspection) {
    for (const int index : inspection.htables()) {
        const HTableLayout& htable = inspection.layout.htables[index];
        if (!inspection.layout.table(htable.nodes.front()).rows)
            continue;
        FamilySize plain;
        for (size_t family = 0; family < htable.families.size(); ++family) {
            if (const FamilySize& size = inspection.analysis.sizes[index].families[family];
                isPlain(htable.families[family].settings)) {
                plain.bytes += size.bytes;
                plain.valueBytes += size.valueBytes;
                plain.cells += size.cells;
            }
        }
        if (plain.bytes < gibibyte || plain.valueBytes >= smallValueShare * plain.bytes)
            continue;
        const double repeated = (plain.bytes - plain.valueBytes) / plain.cells;
        // A row of one cell repeats nothing: its key is its data.
        const bool grave = repeated > longKeyBytes && plain.cells >= 2 * inspection.analysis.sizes[index].rows;
        if (!grave && plain.bytes < 10 * gibibyte)
            continue;
        const std::string message =
            fmt::format("Of the {} in {}, only {} are values. Each of its {} repeats {} of row key, names and framing.",
                        bytesText(plain.bytes), htable.name, bytesText(plain.valueBytes), counted(plain.cells, "cell"),
                        bytesText(repeated));
        Finding& finding =
            inspection.raise(grave ? Severity::Warning : Severity::Note, inspection.aboutHTable(index), message);
        finding.effect = inspection.traffic().share(inspection.traffic().htables[index].ms) * smallValueShare;
        finding.remedies = [index](const Analysis&) { return remedies(index); };
    }
}

} // namespace

Rule cellOverheadRule() {
    return {{.id = "cell-overhead",
             .severity = Severity::Warning,
             .title = "Keys that outweigh the values",
             .explanation = "Every cell carries its whole row key, family name and column name, and about twenty bytes "
                            "more. With small values, most of what is stored and cached is repetition, unless the "
                            "family's blocks are encoded or compressed.",
             .when =
                 "For an HTable with neither, where values are under a quarter of the bytes. A warning from 1 GiB if "
                 "each cell repeats over 100 bytes; a note from 10 GiB. Quiet while the table's size is only assumed.",
             .remedy = "Switch on FAST_DIFF, which stores only what differs from the cell before."},
            check};
}

} // namespace rowsmith
