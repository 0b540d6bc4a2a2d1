#include "model/layout/row_key.h"
#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/legal_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace rowsmith {
namespace {

std::string faultOf(const std::string& name, bool repeated) {
    if (name.empty())
        return "has no name";
    return fmt::format("\"{}\" {}", printableBytes(name),
                       repeated ? "has the same name as an earlier one" : "has a name that HBase does not allow");
}

template <typename Items>
bool isRepeated(const Items& items, int index) {
    return std::ranges::count(std::span(items).first(index), items[index].name, &Items::value_type::name) > 0;
}

void checkFamilies(Inspection& inspection, int index) {
    const HTableLayout& htable = inspection.layout.htables[index];
    const std::vector<std::string> names = legalFamilyNames(htable);
    for (int family = 0; family < std::ssize(names); ++family) {
        const std::string& name = names[family];
        if (name == htable.families[family].name)
            continue;
        const std::string message =
            fmt::format("In {}, the family {}, so the HTable cannot be created.", htable.name,
                        faultOf(htable.families[family].name, isRepeated(htable.families, family)));
        inspection.raise(Severity::Error, inspection.aboutFamily(index, family), message).remedies =
            [=](const Analysis&) {
                return std::vector<Remedy>{{"Rename it to " + name, [=](Design& design) {
                                                design.htables[index].families[family].name = name;
                                            }}};
            };
    }
}

void check(Inspection& inspection) {
    const std::vector<HTable>& htables = inspection.design.htables;
    for (const int index : inspection.htables()) {
        checkFamilies(inspection, index);
        const std::string& name = inspection.legalName(index);
        if (name == htables[index].name)
            continue;
        const std::string message =
            htables[index].name == sequenceTable
                ? fmt::format("The name {} is taken by the HTable that holds the counters for generated ids.",
                              sequenceTable)
                : fmt::format("The HTable {}, so it cannot be created.",
                              faultOf(htables[index].name, isRepeated(htables, index)));
        inspection.raise(Severity::Error, inspection.aboutHTable(index), message).remedies = [=](const Analysis&) {
            return std::vector<Remedy>{
                {"Rename it to " + name, [=](Design& design) { design.htables[index].name = name; }}};
        };
    }
}

} // namespace

Rule illegalNameRule() {
    return {{.id = "illegal-name",
             .severity = Severity::Error,
             .title = "Names that HBase refuses",
             .explanation = "A table's name is ASCII letters, digits, `_`, `-` and `.`, does not start with `-` or "
                            "`.`, and may follow a namespace and a colon. A family's name is 1 to 127 bytes with no "
                            "control character, `:`, `\\` or `/`, and no leading `.`. The namespace `hbase`, the table "
                            "`zookeeper` and the family `recovered.edits` are reserved.",
             .when = "For a name that breaks these rules, for a name that is used twice, and for the name of the table "
                     "in which Rowsmith keeps sequences.",
             .remedy = "Rename it."},
            check};
}

} // namespace rowsmith
