#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/holdings.h"
#include "rules/checks/support/reshape.h"
#include "rules/patterns/edits.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <set>

namespace rowsmith {
namespace {

std::string stepsText(const Layout& layout, const Plan& plan) {
    double puts = 0;
    double deletes = 0;
    double increments = 0;
    std::vector<std::string> htables;
    for (const Upkeep& upkeep : plan.write->upkeep) {
        puts += upkeep.puts;
        increments += upkeep.increments ? std::max(1.0, upkeep.cost.rowsWritten - upkeep.puts - upkeep.deletes) : 0;
        deletes += upkeep.deletes;
        if (const std::string& name = layout.htables[upkeep.node.htable].name; std::ranges::count(htables, name) == 0)
            htables.push_back(name);
    }
    if (plan.cost.sqlRowsWritten > 0)
        htables.emplace_back("the SQL database");
    std::vector<std::string> steps;
    const auto reads = static_cast<double>(plan.read.accesses.size() + plan.write->lookups.size());
    for (const auto& [count, noun] : {std::pair(reads, "read"),
                                      {plan.cost.sqlRowsWritten, "SQL write"},
                                      {deletes, "delete"},
                                      {puts, "put"},
                                      {increments, "increment"}}) {
        if (count > 0)
            steps.push_back(counted(std::max(1.0, std::round(count)), noun));
    }
    return fmt::format("{} on {}", listed(steps), listed(htables, 4));
}

std::vector<Remedy> statementRemedies(const Analysis& analysis, int statement) {
    const Layout& layout = analysis.layout;
    const Plan& plan = analysis.plans[statement];
    const WritePlan& write = *plan.write;
    std::vector<Remedy> found;
    if (write.effects.front().kind != StatementKind::Update)
        return found;
    const int table = write.effects.front().table;
    const std::vector<int>& columns = write.effects.front().columns;
    std::vector<NodeRef> copies;
    copies.reserve(write.upkeep.size());
    for (const Upkeep& upkeep : write.upkeep)
        copies.push_back(upkeep.node);
    const auto original = std::ranges::max_element(copies, {}, [&](NodeRef ref) {
        return std::pair(holdsEveryRow(layout.node(ref)), layout.node(ref).cells.size());
    });
    const std::string home = layout.htables[original->htable].name;
    copies.erase(original);
    // Each edit needs a layout that is true for its HTable, so there can be only one to an HTable.
    std::ranges::sort(copies);
    copies.erase(std::ranges::unique(copies, {}, &NodeRef::htable).begin(), copies.end());
    found.push_back(
        {fmt::format("Store {} only in {}", listed(analysis.schema().tables[table].columnNames(columns)), home),
         [=, &layout](Design& design) {
             for (const NodeRef copy : copies) {
                 if (layout.node(copy).table == table && !layout.node(copy).isHome)
                     removeColumns(design, layout, copy, columns);
             }
         }});
    return found;
}

void checkStatement(Inspection& inspection, int index) {
    const Plan& plan = inspection.analysis.plans[index];
    if (!plan.write || plan.write->atomic || plan.write->upkeep.empty())
        return;
    const WritePlan& write = *plan.write;
    const bool counterCopied = std::ranges::count(write.upkeep, true, &Upkeep::increments) > 1;
    std::string message =
        fmt::format("{} becomes {}, which are not atomic: a failure between them leaves only some done. ",
                    inspection.statements()[index].name, stepsText(inspection.layout, plan));
    message += write.retryRisk.empty() ? "Running it again finishes the job." : write.retryRisk;
    Finding& finding =
        inspection.raise(counterCopied ? Severity::Warning : Severity::Note,
                         inspection.aboutStatement(index, write.upkeep.front().node.htable), std::move(message));
    finding.effect = inspection.traffic().share(inspection.traffic().statements[index].ms);
    finding.remedies = [index](const Analysis& analysis) { return statementRemedies(analysis, index); };
}

/// The table that each of the others is a direct child of, if there is one and all are only inserted or deleted.
std::optional<int> commonParent(const Analysis& analysis, const std::vector<int>& statements,
                                const std::set<int>& tables) {
    const auto changesInPlace = [&](int statement) {
        return analysis.plans[statement].statement->kind == StatementKind::Update;
    };
    if (tables.size() < 2 || std::ranges::any_of(statements, changesInPlace))
        return std::nullopt;
    const auto parent = std::ranges::find_if(tables, [&](int candidate) {
        return std::ranges::all_of(tables, [&](int table) {
            return table == candidate ||
                   std::ranges::count(analysis.schema().tables[table].foreignKeys, candidate, &ForeignKey::table) == 1;
        });
    });
    return parent == tables.end() ? std::nullopt : std::optional(*parent);
}

/// Each child moves into the parent's row, and its own HTable goes.
std::vector<Remedy> nestingRemedies(const Analysis& analysis, int parent, const std::set<int>& tables) {
    const Layout& layout = analysis.layout;
    const auto host = std::ranges::find(layout.placements[parent], 0, &NodeRef::node);
    if (host == layout.placements[parent].end())
        return {};
    const auto nest = [=, &layout, host = *host](Design& design) {
        const auto isChild = [&](const std::string& name) {
            return tables.contains(layout.schema->findTable(name).value_or(-1)) &&
                   !sameName(name, design.htables[host.htable].root);
        };
        std::vector<Family>& families = editableFamilies(design, host.htable);
        for (Family& family : families)
            std::erase_if(family.members, [&](const Member& member) { return isChild(member.table); });
        for (const int table : tables) {
            if (table != parent)
                families.front().members.push_back({layout.schema->tables[table].name, MemberKind::Nested});
        }
        std::vector<HTable> kept;
        std::ranges::copy_if(design.htables, std::back_inserter(kept),
                             [&](const HTable& each) { return !isChild(each.root); });
        design.htables = std::move(kept);
    };
    return {{fmt::format("Nest the children in each row of {}, so that one write holds them all",
                         layout.htables[host->htable].name),
             nest}};
}

void checkTransaction(Inspection& inspection, const std::string& name, const std::vector<int>& statements) {
    const Layout& layout = inspection.layout;
    std::set<NodeRef> rows;
    std::set<int> tables;
    std::vector<std::string> htables;
    double ms = 0;
    for (const int statement : statements) {
        ms += inspection.traffic().statements[statement].ms;
        tables.insert(inspection.analysis.plans[statement].statement->write->table);
        for (const Upkeep& upkeep : inspection.analysis.plans[statement].write->upkeep) {
            rows.insert({upkeep.node.htable, layout.node(upkeep.node).rowNode});
            if (std::ranges::count(htables, layout.htables[upkeep.node.htable].name) == 0)
                htables.push_back(layout.htables[upkeep.node.htable].name);
        }
    }
    if (statements.size() < 2 || rows.empty() || (rows.size() == 1 && tables.size() > 1))
        return;
    const std::optional<int> parent = commonParent(inspection.analysis, statements, tables);
    const std::string message =
        fmt::format("The transaction {} has {} writes, to {}. HBase can neither hide a half-done one from readers nor "
                    "roll it back. {}",
                    name, statements.size(), listed(htables, 5),
                    parent ? fmt::format("It could be one write, if all lay in one row of {}.",
                                         inspection.schema.tables[*parent].name)
                           : "No design puts them all in one row, so the application must finish or undo it.");
    Finding& finding = inspection.raise(parent ? Severity::Warning : Severity::Note, inspection.aboutDesign(), message,
                                        "transaction:" + name);
    finding.subject = inspection.aboutStatement(statements.front(), rows.begin()->htable);
    finding.subject.label = name;
    finding.effect = inspection.traffic().share(ms);
    if (parent)
        finding.remedies = [=](const Analysis& analysis) { return nestingRemedies(analysis, *parent, tables); };
}

void check(Inspection& inspection) {
    std::map<std::string, std::vector<int>> transactions;
    for (int index = 0; index < std::ssize(inspection.statements()); ++index) {
        checkStatement(inspection, index);
        if (const std::string& name = inspection.statements()[index].transaction;
            !name.empty() && inspection.analysis.plans[index].write)
            transactions[name].push_back(index);
    }
    for (const auto& [name, statements] : transactions)
        checkTransaction(inspection, name, statements);
}

} // namespace

Rule lostAtomicityRule() {
    return {{.id = "lost-atomicity",
             .severity = Severity::Warning,
             .title = "Writes that are no longer all or nothing",
             .explanation =
                 "HBase changes one row atomically and has no transactions. When a statement or a transaction writes "
                 "several rows, a reader can see some of them before the others, and a crash leaves the job half done.",
             .when =
                 "A warning for a transaction that one row could hold, as with an order and its lines, but that this "
                 "design spreads; and for an increment of a value that is stored twice, which a retry cannot mend. A "
                 "note for any other statement or transaction that writes several rows, with what a retry does.",
             .remedy = "Nest the children in their parent's row; store a counter once. Otherwise the application must "
                       "retry until the write is whole."},
            check};
}

} // namespace rowsmith
