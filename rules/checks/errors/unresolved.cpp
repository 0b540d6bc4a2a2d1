#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

bool hasProblem(const Analysis& analysis, const HTable& htable, const std::string& message) {
    const Layout layout = resolveLayout(analysis.layout.schema, {.htables = {htable}});
    return std::ranges::count(layout.problems, message, &DesignProblem::message) > 0;
}

/// Finds the part that a problem lies in, by taking each one out in turn.
class Pruner {
public:
    Pruner(const Analysis& analysis, const DesignProblem& problem)
        : analysis_(analysis), problem_(problem), htable_(analysis.design->htables[problem.htable]) {}

    std::vector<Remedy> remedies() {
        tryReplacing(htable_.key.salt, {}, "Remove the salt");
        tryKey(htable_.key);
        for (Family& family : htable_.families)
            tryMembers(family.members);
        return std::move(remedies_);
    }

private:
    template <typename Part>
    void tryReplacing(Part& part, Part replacement, std::string title) {
        std::swap(part, replacement);
        if (remedies_.empty() && !hasProblem(analysis_, htable_, problem_.message)) {
            remedies_.push_back({std::move(title), [index = problem_.htable, pruned = htable_](Design& design) {
                                     design.htables[index] = pruned;
                                 }});
        }
        std::swap(part, replacement);
    }

    template <typename Item>
    void tryRemoving(std::vector<Item>& items, size_t index, std::string title) {
        std::vector<Item> fewer = items;
        fewer.erase(fewer.begin() + static_cast<ptrdiff_t>(index));
        tryReplacing(items, std::move(fewer), std::move(title));
    }

    void tryKey(Key& key) {
        for (size_t i = 0; i < key.parts.size(); ++i) {
            const std::string name = key.parts[i].column;
            tryReplacing(key.parts[i].encoding, Encoding::Default, fmt::format("Give {} the default encoding", name));
            tryRemoving(key.parts, i, fmt::format("Remove {} from the key", name));
        }
    }

    void tryMembers(std::vector<Member>& members) {
        for (size_t i = 0; i < members.size(); ++i) {
            Member& member = members[i];
            tryKey(member.key);
            for (size_t j = 0; member.columns && j < member.columns->size(); ++j) {
                const std::string name = (*member.columns)[j].name;
                tryReplacing((*member.columns)[j], {name}, fmt::format("Give {} the default settings", name));
                tryRemoving(*member.columns, j, fmt::format("Remove the column {} from {}", name, member.table));
            }
            tryMembers(member.members);
            for (const MemberKind kind : {MemberKind::Copy, MemberKind::Nested}) {
                if (member.kind != kind && analysis_.schema().findTable(member.table))
                    tryReplacing(member.kind, kind, fmt::format("Store {} as {}", member.table, nameOf(kind)));
            }
            tryRemoving(members, i, fmt::format("Remove the member {}", member.table));
        }
    }

    const Analysis& analysis_;
    const DesignProblem& problem_;
    HTable htable_;
    std::vector<Remedy> remedies_;
};

std::vector<Remedy> searchRemedies(const Analysis& analysis, int number) {
    const SearchIndexLayout& index = analysis.layout.searchIndexes[number];
    std::vector<Remedy> found;
    if (!index.columns.empty()) {
        const std::vector<std::string> names = analysis.schema().tables[index.table].columnNames(index.columns);
        found.push_back(
            {"Index only " + listed(names), [=](Design& design) { design.searchIndexes[number].columns = names; }});
    } else {
        found.push_back(
            {"Give it the default name", [=](Design& design) { design.searchIndexes[number].name.clear(); }});
    }
    found.push_back({"Remove the search index " + index.name,
                     [=](Design& design) { design.searchIndexes.erase(design.searchIndexes.begin() + number); }});
    return found;
}

std::vector<Remedy> remedies(const Analysis& analysis, const DesignProblem& problem) {
    const Schema& schema = analysis.schema();
    if (problem.searchIndex >= 0)
        return searchRemedies(analysis, problem.searchIndex);
    if (problem.htable < 0) {
        return {{"Forget what is no longer in the source", [&schema](Design& design) {
                     std::erase_if(design.relational, [&](const std::string& name) { return !schema.findTable(name); });
                     std::erase_if(design.omitted, [&](const Omission& omission) {
                         const auto table = schema.findTable(omission.table);
                         return !table ||
                                (!omission.column.empty() && !schema.tables[*table].findColumn(omission.column));
                     });
                 }}};
    }
    std::vector<Remedy> found = Pruner(analysis, problem).remedies();
    const HTableLayout& htable = analysis.layout.htables[problem.htable];
    if (htable.nodes.empty()) {
        found.push_back({fmt::format("Remove the HTable {}", htable.name), [index = problem.htable](Design& design) {
                             design.htables.erase(design.htables.begin() + index);
                         }});
    }
    return found;
}

/// The words of the problem are all that tells it from others in its HTable.
std::string fingerprint(std::string_view message) {
    uint32_t hash = 0;
    for (const unsigned char byte : message)
        hash = 31 * hash + byte;
    return fmt::format("{:06x}", hash & 0xFFFFFF);
}

void check(Inspection& inspection) {
    for (const DesignProblem& problem : inspection.layout.problems) {
        Subject subject = problem.htable < 0 ? inspection.aboutDesign() : inspection.aboutHTable(problem.htable);
        subject.searchIndex = problem.searchIndex;
        inspection
            .raise(Severity::Error, subject, fmt::format("In {}, {}.", subject.label, problem.message),
                   fingerprint(problem.message))
            .remedies = [&problem](const Analysis& analysis) { return remedies(analysis, problem); };
    }
}

} // namespace

Rule unresolvedRule() {
    return {{.id = "unresolved",
             .severity = Severity::Error,
             .title = "Parts that do not fit the source",
             .explanation = "A design names tables and columns, so it can outlive them or be mistyped. What cannot be "
                            "resolved is left out, and the data would not be stored as the design says.",
             .when = "For each unknown table or column, each member that no foreign key leads to, and each encoding "
                     "that cannot hold its column.",
             .remedy = "Correct the name, or remove that part of the design."},
            check};
}

} // namespace rowsmith
