#include "model/temporal.h"
#include "model/value.h"
#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

struct KeyRange {
    std::string low;
    std::string high; ///< Keys may go on after it.
};

/// The bytes that the key's first part can start with, where they are narrower than all bytes.
std::optional<KeyRange> rangeOf(const Inspection& inspection, int htable) {
    const Node& root = inspection.layout.node({htable, 0});
    if (root.key.salt.buckets > 0)
        return KeyRange{std::string(1, '\0'), std::string(1, static_cast<char>(root.key.salt.buckets - 1))};
    if (root.key.fields.empty())
        return std::nullopt;
    const KeyField& field = root.key.fields.front();
    if (field.isConstant())
        return KeyRange{field.constant, field.constant};
    Codec codec = field.codec;
    const Type& type = codec.column->type;
    const ColumnStatistics& known =
        inspection.statistics(inspection.layout.node({htable, field.node}).table, field.column);
    std::array<std::optional<Value>, 2> ends;
    if (codec.encoding == Encoding::Hash || codec.encoding == Encoding::Reversed || codec.encoding == Encoding::Padded)
        return codec.encoding == Encoding::Padded && !codec.flagsNull && !codec.descending && type.isNumber()
                   ? std::optional(KeyRange{"0", "9"})
                   : std::nullopt;
    if (type.kind == TypeKind::Text)
        ends = {std::string(" "), std::string("~")};
    else if (codec.encoding == Encoding::Text)
        return codec.flagsNull || codec.descending
                   ? std::nullopt
                   : std::optional(KeyRange{"-", type.isNumber() || type.isTemporal() ? "9" : "z"});
    else if (type.isNumber() && known.lowest >= (codec.keepsOrder() ? -1e18 : 0) && known.highest < 1e18)
        ends = {fitValue(static_cast<int64_t>(known.lowest), type),
                fitValue(static_cast<int64_t>(known.highest), type)};
    else if (type.isTemporal() && known.lowest >= 0)
        ends = {formatTemporal(static_cast<int64_t>(known.lowest), type.kind),
                formatTemporal(static_cast<int64_t>(known.highest), type.kind)};
    if (!ends[0] || !ends[1])
        return std::nullopt;
    KeyRange range;
    codec.appendPart(range.low, *ends[0]);
    codec.appendPart(range.high, *ends[1]);
    if (codec.descending)
        std::swap(range.low, range.high);
    if (type.kind == TypeKind::Text && !codec.bare)
        range.high.pop_back();
    return range;
}

std::string faultOf(const Inspection& inspection, int htable) {
    const HTable& design = inspection.design.htables[htable];
    const int buckets = inspection.layout.node({htable, 0}).key.salt.buckets;
    const int regions = inspection.analysis.sizes[htable].presplitRegions;
    if (const auto range = design.splits.empty() ? std::nullopt : rangeOf(inspection, htable)) {
        const auto used = 1 + std::ranges::count_if(design.splits, [&](const std::string& split) {
                              return split > range->low && (split <= range->high || split.starts_with(range->high));
                          });
        if (2 * used <= regions) {
            return fmt::format("Of the {} regions that {} is created with, only {} can ever hold a row: its keys run "
                               "from {} to {}, and the other split points lie outside that.",
                               regions, design.name, used, printableBytes(range->low), printableBytes(range->high));
        }
    }
    if (buckets >= 2 * regions && regions < inspection.analysis.scenario->hardware.servers)
        return fmt::format("{} is salted into {} buckets but created with {}, so the buckets share servers and the "
                           "salt spreads little.",
                           design.name, buckets, counted(regions, "region"));
    return {};
}

void check(Inspection& inspection) {
    for (const int htable : inspection.htables()) {
        std::string fault = faultOf(inspection, htable);
        if (fault.empty())
            continue;
        Finding& finding = inspection.raise(Severity::Warning, inspection.aboutHTable(htable), std::move(fault));
        finding.effect = inspection.traffic().share(inspection.traffic().htables[htable].ms);
        finding.remedies = [htable](const Analysis&) {
            return std::vector<Remedy>{{"Derive the split points from the keys", [htable](Design& design) {
                                            HTable& changed = design.htables[htable];
                                            changed.regions = changed.key.salt.buckets > 0
                                                                  ? 0
                                                                  : static_cast<int>(changed.splits.size()) + 1;
                                            changed.splits.clear();
                                        }}};
        };
    }
}

} // namespace

Rule splitMismatchRule() {
    return {{.id = "split-mismatch",
             .severity = Severity::Warning,
             .title = "Split points that do not fit the keys",
             .explanation = "An HTable can be created already cut into regions. That helps only if the cuts fall among "
                            "the keys that really occur: points spread over all byte values leave most regions empty "
                            "when keys are text, or start with a type byte as the default encoding's do.",
             .when = "When split points given by hand leave at least half of the regions with no possible key, or when "
                     "a salt has at least twice as many buckets as there are regions while servers stand idle.",
             .remedy = "Let Rowsmith derive the split points from the encoded keys."},
            check};
}

} // namespace rowsmith
