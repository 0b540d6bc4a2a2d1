#include "rules/plan/explain_outside.h"

#include "model/wording.h"
#include "rules/plan/explain_access.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

class OutsideExplainer {
public:
    OutsideExplainer(const Analysis& analysis, const BoundStatement& statement, const Access& access)
        : analysis_(analysis), statement_(statement), access_(access), request_(access.outside),
          table_(tableOf(access.feeds.front().use)) {}

    PlanStep explain() const {
        const bool searches = access_.kind == AccessKind::Search;
        return {.step = std::string(nameOf(access_.kind)),
                .title = searches ? "Search " + analysis_.layout.searchIndexes[request_.searchIndex].name
                                  : fmt::format("Read {} from SQL", table_.name),
                .detail = searches ? conditions() : sql(),
                .why = searches ? whySearch() : whySql(),
                .rowsIn = access_.cost.searchHits + access_.cost.sqlRows + access_.cost.sqlRowsScanned,
                .rowsOut = access_.feeds.front().rows,
                .cost = access_.cost,
                .searchIndex = request_.searchIndex};
    }

private:
    const Table& tableOf(int use) const { return analysis_.schema().tables[statement_.uses[use].table]; }

    std::vector<std::string> texts(const std::vector<const Predicate*>& predicates) const {
        std::vector<std::string> result;
        for (const Predicate* predicate : predicates) {
            const bool withinPattern =
                predicate->comparison == Comparison::StartsWith &&
                std::ranges::any_of(predicates, [&](const Predicate* other) {
                    return other->column == predicate->column && other->comparison == Comparison::Contains;
                });
            if (!withinPattern)
                result.push_back(conditionText(statement_, table_.column(predicate->column).name, *predicate));
        }
        return result;
    }

    std::string conditions() const {
        std::vector<std::string> all = texts(request_.predicates);
        std::vector<std::string> branches;
        branches.reserve(request_.alternatives.size());
        for (const auto& branch : request_.alternatives)
            branches.push_back(joined(texts(branch), " AND "));
        if (!branches.empty())
            all.push_back('(' + joined(branches, " OR ") + ')');
        if (access_.driver >= 0) {
            const std::string columns = joined(table_.columnNames(request_.drivenColumns));
            all.push_back(fmt::format("{} IN (each {} of {})",
                                      request_.drivenColumns.size() > 1 ? '(' + columns + ')' : columns,
                                      listed(tableOf(access_.driver).columnNames(request_.driverColumns)),
                                      access_.completes ? "the step before" : statement_.uses[access_.driver].alias));
        }
        return joined(all, " AND ");
    }

    std::string sql() const {
        std::string text =
            fmt::format("SELECT {} FROM {}", joined(table_.columnNames(access_.feeds.front().columns)), table_.name);
        if (const std::string where = conditions(); !where.empty())
            text += " WHERE " + where;
        std::vector<std::string> order;
        order.reserve(request_.order.size());
        for (const OrderTerm& term : request_.order)
            order.push_back(table_.column(term.column.column).name + (term.descending ? " DESC" : ""));
        return order.empty() ? text : text + " ORDER BY " + joined(order);
    }

    std::string whySearch() const {
        return fmt::format("The search index finds the keys of the rows of {} without a scan: about {}.{}", table_.name,
                           counted(access_.cost.searchHits, "key"),
                           access_.paged ? " Any rows will do, so it stops once the LIMIT is met." : "");
    }

    std::string whySql() const {
        const bool filters = !request_.predicates.empty() || !request_.alternatives.empty();
        std::string how = "has no condition to test";
        if (access_.driver >= 0)
            how = fmt::format("is sent {} to look for", counted(access_.probes, "key"));
        else if (filters)
            how = "tests the conditions";
        if (!request_.indexed && (filters || access_.driver >= 0))
            how += ", with no index to help";
        return fmt::format("{} stays in the SQL database, which {}. It sends {} ({}){}.", table_.name, how,
                           counted(access_.cost.sqlRows, "row"), bytesText(access_.cost.sqlBytes),
                           access_.paged ? ", and stops once the LIMIT is met" : "");
    }

    const Analysis& analysis_;
    const BoundStatement& statement_;
    const Access& access_;
    const OutsideRequest& request_;
    const Table& table_;
};

} // namespace

PlanStep explainOutsideAccess(const Analysis& analysis, const BoundStatement& statement, const Access& access) {
    return OutsideExplainer(analysis, statement, access).explain();
}

PlanStep explainOutsideUpkeep(const Analysis& analysis, const WritePlan& plan, const OutsideUpkeep& upkeep) {
    const Effect& effect = plan.effects[upkeep.effect];
    const std::string& table = analysis.schema().tables[effect.table].name;
    PlanStep step{.detail = fmt::format("{} of {}", counted(effect.rows, "row"), table),
                  .rowsIn = effect.rows,
                  .rowsOut = effect.rows,
                  .cost = upkeep.cost,
                  .searchIndex = upkeep.searchIndex};
    if (upkeep.searchIndex < 0) {
        static constexpr std::array verbs{"Read", "Insert into", "Update", "Delete from"};
        step.step = "sql-write";
        step.title = fmt::format("{} {} in SQL", verbs.at(static_cast<size_t>(effect.kind)), table);
        step.why = fmt::format("{} stays in the SQL database, which guards its keys.", table);
        if (upkeep.effect > 0)
            step.why += " A foreign key cascades here.";
        return step;
    }
    step.step = "index";
    step.title = "Update the search index " + analysis.layout.searchIndexes[upkeep.searchIndex].name;
    step.why = "A new document is added before its row is written, and an old one is removed afterwards, so no search "
               "misses a row.";
    return step;
}

} // namespace rowsmith
