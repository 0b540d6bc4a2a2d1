#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/keys.h"
#include "rules/checks/support/limits.h"
#include "rules/checks/support/reshape.h"
#include "rules/checks/support/tailoring.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

constexpr double hotShare = 0.5;

std::vector<std::vector<KeyPart>> spreadKeys(const Analysis& analysis, int htable) {
    const Node& root = analysis.layout.node({htable, 0});
    const Table& table = analysis.layout.table(root);
    std::vector<std::vector<KeyPart>> keys;
    if (std::vector<KeyPart> read = keyOfBusiestRead(analysis, root.table); !read.empty())
        keys.push_back(std::move(read));
    const TableStatistics& statistics = analysis.scenario->statistics.tables[root.table];
    const auto spread = [&](const ForeignKey& key) {
        return key.columns.empty() ? 0 : statistics.columns[key.columns.front()].distinct;
    };
    if (const auto best = std::ranges::max_element(table.foreignKeys, {}, spread);
        best != table.foreignKeys.end() && spread(*best) > 1) {
        std::vector<KeyPart> key;
        appendColumns(key, table, best->columns);
        for (const KeyPart& part : ownParts(analysis.layout, {htable, 0})) {
            if (std::ranges::count(key, part.column, &KeyPart::column) == 0)
                key.push_back(part);
        }
        keys.push_back(std::move(key));
    }
    return keys;
}

std::vector<Remedy> remedies(const Analysis& analysis, int htable) {
    const int buckets = spreadingBuckets(analysis);
    std::vector<Remedy> found;
    for (const std::vector<KeyPart>& key : spreadKeys(analysis, htable))
        found.push_back(rekeying(analysis, {htable, 0}, key));
    found.push_back({fmt::format("Salt the key into {} buckets", buckets), [=](Design& design) {
                         HTable& salted = design.htables[htable];
                         salted.key.salt = {buckets};
                         salted.splits.clear();
                         salted.regions = 0;
                     }});
    return found;
}

std::string causeText(const Inspection& inspection, int htable, bool rising) {
    const Node& root = inspection.layout.node({htable, 0});
    const int lead = leadingField(root);
    if (lead < 0)
        return "Its row key is a constant";
    const KeyField& field = root.field(lead);
    const std::string& column = field.codec.column->name;
    if (rising && root.key.salt.buckets > 0)
        return fmt::format("Its row key starts with {}, which keeps rising, and the salt does not scatter it enough",
                           column);
    if (rising) {
        return fmt::format("Its row key starts with {}, which keeps rising, so each new row sorts {} all the others, "
                           "however many servers there are",
                           column, field.codec.descending ? "before" : "after");
    }
    const ColumnStatistics& statistics =
        inspection.statistics(inspection.layout.node({htable, field.node}).table, field.column);
    return fmt::format("Its row key starts with {}, whose most common value has {} of the rows", column,
                       percentText(statistics.topShare));
}

void check(Inspection& inspection) {
    const Traffic& traffic = inspection.traffic();
    for (const int htable : inspection.htables()) {
        const HTableLoad& load = traffic.load.htables[htable];
        const bool inserts = load.newRows > 0 && load.hottestInsertShare >= hotShare;
        const bool rising = inserts && leadsWithRisingValue(inspection.analysis, {htable, 0});
        const double hottest = std::max(load.newRows * load.hottestInsertShare, load.writes * load.hottestWriteShare);
        const bool busy = hottest >= busyWrites;
        const bool uneven = inserts || load.hottestWriteShare >= hotShare;
        if (!rising && (!busy || !uneven))
            continue;
        const std::string message =
            fmt::format("One region of {} takes {} of its {} a second. {}.{}", inspection.layout.htables[htable].name,
                        percentText(inserts ? load.hottestInsertShare : load.hottestWriteShare),
                        inserts ? counted(load.newRows, "new row") : counted(load.writes, "write"),
                        causeText(inspection, htable, rising), busy ? "" : " One server keeps up with this rate.");
        Finding& finding =
            inspection.raise(busy ? Severity::Warning : Severity::Note, inspection.aboutKey({htable, 0}), message);
        finding.effect = traffic.share(traffic.htables[htable].writingMs);
        finding.remedies = [htable](const Analysis& analysis) { return remedies(analysis, htable); };
    }
}

} // namespace

Rule hotspotRule() {
    return {{.id = "hotspot",
             .severity = Severity::Warning,
             .title = "One region takes the writes",
             .explanation =
                 "Rows are kept in key order, and each range of keys, a region, is served by one server. If a key "
                 "starts with a sequence or a time, every new row sorts after all the others and lands in the same "
                 "region, however many servers there are. Reversing the order only moves the spot to the first region.",
             .when = "When one region takes at least half of an HTable's new rows or of its writes. A warning from "
                     "1,000 rows a second in that region, and below that a note for rising keys only. Quiet for an "
                     "HTable that the workload does not write to.",
             .remedy = "Lead the key with a column whose values are spread, ideally the one that reads ask for; or "
                       "salt it, which makes each range scan one scan a bucket."},
            check};
}

} // namespace rowsmith
