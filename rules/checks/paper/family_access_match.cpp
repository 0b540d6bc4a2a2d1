#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/families.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

constexpr double alikeShare = 0.5;

struct Readers {
    double rate = 0;
    const Reading* busiest = nullptr;

    void add(const Reading& reading) {
        rate += reading.rate;
        if (!busiest || reading.rate > busiest->rate)
            busiest = &reading;
    }
};

std::string readersText(const Inspection& inspection, const Readers& readers) {
    if (!readers.busiest)
        return "never";
    return fmt::format("{} a second (as by {})",
                       countText(readers.rate) == "1" ? "once" : counted(readers.rate, "time"),
                       inspection.statements()[readers.busiest->statement].name);
}

void checkHTable(Inspection& inspection, int htable, const std::vector<int>& families) {
    const Layout& layout = inspection.layout;
    const std::vector<Reading>& reads = inspection.traffic().htables[htable].reads;
    std::vector<Readers> readers(layout.htables[htable].families.size());
    for (const Reading& reading : reads) {
        for (const int family : familiesRead(layout, *reading.access))
            readers[family].add(reading);
    }
    const int main = std::ranges::max(families, {}, [&](int family) { return readers[family].rate; });
    std::vector<double> withMain(readers.size());
    for (const Reading& reading : reads) {
        const std::vector<int> opened = familiesRead(layout, *reading.access);
        for (const int family : opened)
            withMain[family] += std::ranges::count(opened, main) > 0 ? reading.rate : 0;
    }
    if (readers[main].rate <= 0)
        return;
    const auto overlap = [&](int family) {
        return withMain[family] / (readers[main].rate + readers[family].rate - withMain[family]);
    };
    const int odd =
        std::ranges::min(families, {}, [&](int family) { return std::pair(overlap(family), readers[family].rate); });
    if (overlap(odd) >= alikeShare)
        return;
    const std::string both = withMain[odd] > 0
                                 ? fmt::format("Only {} of those reads open both.", percentText(overlap(odd)))
                                 : "No read opens both.";
    raiseUnlikeFamilies(inspection, htable, odd, main,
                        fmt::format("In {}, {} is read {}, and {} {}. {}", layout.htables[htable].name,
                                    familyText(layout, htable, main), readersText(inspection, readers[main]),
                                    familyText(layout, htable, odd), readersText(inspection, readers[odd]), both));
}

void check(Inspection& inspection) {
    for (const int htable : inspection.htables()) {
        if (const std::vector<int> families = comparedFamilies(inspection, htable); families.size() > 1)
            checkHTable(inspection, htable, families);
    }
}

} // namespace

Rule familyAccessMatchRule() {
    return {{.id = "family-access-match",
             .paperNumber = "3.2",
             .severity = Severity::Warning,
             .title = "Families that are read in different ways",
             .explanation =
                 "The paper asks that the families of an HTable be read alike, since they share one row key and one "
                 "set of regions. HBase's own guide says nearly the opposite: a second family pays off just when it is "
                 "read separately. What does hurt is scanning one family across regions that another has made many.",
             .when = "When fewer than half of the reads that open either of two families open both. A warning if "
                     "separating or merging them would pay; otherwise a note. Quiet without reads, and for a family "
                     "that only keeps the root table's large objects aside.",
             .remedy = "Move the family that is read differently to an HTable of its own."},
            check};
}

} // namespace rowsmith
