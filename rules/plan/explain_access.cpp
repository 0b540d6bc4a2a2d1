#include "rules/plan/explain_access.h"

#include "model/index_list.h"
#include "model/wording.h"
#include "rules/plan/explain_outside.h"
#include "rules/plan/selectivity.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

class AccessExplainer {
public:
    AccessExplainer(const Analysis& analysis, const BoundStatement& statement, const Access& access)
        : analysis_(analysis), statement_(statement), access_(access), htable_(analysis.layout.htables[access.htable]),
          entry_(htable_.nodes[access.feeds.front().node]) {}

    PlanStep explain() const {
        static constexpr std::array titles{"Get from", "Multi-get from", "Range scan of", "Full scan of"};
        return {.step = std::string(nameOf(access_.kind)),
                .htable = access_.htable,
                .title = fmt::format("{} {}", titles.at(static_cast<size_t>(access_.kind)), htable_.name),
                .detail = detail(),
                .why = joined(reasons(), " "),
                .rowsIn = access_.cost.rowsScanned,
                .rowsOut = access_.feeds.front().rows,
                .cost = access_.cost};
    }

private:
    const Table& tableOf(int use) const { return analysis_.schema().tables[statement_.uses[use].table]; }
    std::string name(int field) const {
        return fieldName(analysis_.layout, htable_, access_.feeds.front().node, entry_.field(field));
    }

    std::string condition(const std::string& column, const Predicate& predicate) const {
        return conditionText(statement_, column, predicate);
    }

    std::vector<std::string> keyConditions() const {
        std::vector<std::string> conditions;
        int field = 0;
        for (const FieldMatch& match : access_.matches) {
            if (match.predicate)
                conditions.push_back(condition(name(field), *match.predicate));
            else if (match.kind == FieldMatch::Kind::Driver)
                conditions.push_back(fmt::format("{} = each {}.{}", name(field), statement_.uses[access_.driver].alias,
                                                 tableOf(access_.driver).column(match.driverColumn).name));
            ++field;
        }
        for (const Predicate* bound : {access_.range.prefix, access_.range.low, access_.range.high}) {
            if (bound)
                conditions.push_back(condition(name(field), *bound));
        }
        return conditions;
    }

    std::string detail() const {
        std::vector<std::string> parts;
        if (const auto conditions = keyConditions(); !conditions.empty())
            parts.push_back("key: " + joined(conditions, " AND "));
        std::vector<std::string> filters;
        filters.reserve(access_.filters.size());
        for (const auto& [cell, predicate] : access_.filters)
            filters.push_back(condition(htable_.nodes[cell.node].cells[cell.cell].codec.column->name, *predicate));
        if (!filters.empty())
            parts.push_back("server filter: " + joined(filters, " AND "));
        std::vector<std::string> families;
        for (const auto [node, cell] : access_.cells) {
            const std::string& family = htable_.families[htable_.nodes[node].cells[cell].family].name;
            if (std::ranges::count(families, family) == 0)
                families.push_back(family);
        }
        parts.push_back(fmt::format("{} {}", families.size() == 1 ? "family" : "families", joined(families)));
        if (access_.reverse)
            parts.emplace_back("backwards");
        if (access_.buckets > 1)
            parts.push_back(fmt::format("in each of {} salt buckets", access_.buckets));
        return joined(parts, "; ");
    }

    std::optional<std::string> keywordColumn() const {
        const int use = access_.feeds.front().use;
        const std::vector<Predicate>& predicates = statement_.uses[use].predicates;
        const auto found = std::ranges::find(predicates, Comparison::Contains, &Predicate::comparison);
        return found == predicates.end() ? std::nullopt : std::optional(tableOf(use).column(found->column).name);
    }

    std::string whyFullScan() const {
        std::vector<std::string> parts;
        for (const KeyPart& part : idealKey(*analysis_.scenario, statement_, access_.feeds.front().use))
            parts.push_back(part.descending ? part.column + " descending" : part.column);
        const int next = static_cast<int>(access_.matches.size());
        if (access_.paged)
            return "The scan starts at one end of the table.";
        if (const auto keyword = keywordColumn(); keyword && parts.empty())
            return fmt::format("No row key can find a word inside {}, so every row is read. A search index could.",
                               *keyword);
        if (parts.empty())
            return "No condition that a row key could serve narrows this table, so every row is read.";
        if (next < entry_.fieldCount() && parts.front() == name(next)) {
            const Codec& codec = entry_.field(next).codec;
            if (codec.keepsEquality() && entry_.field(next).sorts)
                return "The row key could find these rows one by one, but reading the whole table once costs less.";
            return fmt::format(
                "The key starts with {}, but as {} its bytes do not compare as SQL does, so every row is read.",
                name(next), codec.description());
        }
        return fmt::format(
            "HBase finds rows only by the start of their key{}, so every row is read. The key ({}) would avoid that.",
            next < entry_.fieldCount() ? fmt::format(", and this key starts with {}", name(next)) : "", joined(parts));
    }

    std::vector<std::string> reasons() const {
        std::vector<std::string> sentences;
        if (access_.completes)
            sentences.emplace_back("The step before found the rows' keys, but not all their columns.");
        if (entry_.coverage == Coverage::Unlinked)
            sentences.push_back(fmt::format("Rows with no {} are kept apart.",
                                            joined(analysis_.layout.table(entry_).columnNames(entry_.nullColumns))));
        if (access_.alternative >= 0)
            sentences.emplace_back("Each branch of the OR is read by itself.");
        if (access_.kind == AccessKind::Get)
            sentences.emplace_back("The whole row key is known, so HBase goes straight to the row.");
        else if (access_.kind == AccessKind::MultiGet)
            sentences.push_back(
                fmt::format("Whole row keys are known, so {} are fetched in one batch.",
                            access_.probes < 1.5 ? "the rows" : "about " + counted(access_.probes, "row")));
        else if (access_.kind == AccessKind::FullScan)
            sentences.push_back(whyFullScan());
        else if (access_.driver >= 0)
            sentences.push_back(
                fmt::format("Each value gives the start of a row key, so it takes a short scan of its own: about {}.",
                            counted(access_.probes, "scan")));
        else
            sentences.emplace_back("The conditions fix the start of the row key, so the wanted rows lie side by side.");
        if (access_.buckets > 1)
            sentences.emplace_back("The salt cannot be computed from what is known, so every bucket is read.");
        if (access_.paged)
            sentences.emplace_back(access_.orderField < 0
                                       ? "Any rows will do, so it stops once the LIMIT is met."
                                       : "The key gives the wanted order, so it stops once it has enough rows.");
        if (!access_.filters.empty())
            sentences.emplace_back("The filter keeps unwanted rows off the network, but they are still read.");
        std::vector<std::string> merged;
        for (const Feed& feed : std::span(access_.feeds).subspan(1))
            merged.push_back(tableOf(feed.use).name);
        if (!merged.empty())
            sentences.push_back(fmt::format("{} {} stored with these rows, so no join is needed.", listed(merged),
                                            merged.size() > 1 ? "are" : "is"));
        return sentences;
    }

    const Analysis& analysis_;
    const BoundStatement& statement_;
    const Access& access_;
    const HTableLayout& htable_;
    const Node& entry_;
};

} // namespace

std::string conditionText(const BoundStatement& statement, const std::string& column, const Predicate& predicate) {
    static constexpr std::array signs{"=", "<>", "<", "<=", ">", ">=", "starts with", "IS NULL", "IS NOT NULL", "LIKE"};
    std::vector<std::string> values;
    values.reserve(predicate.operands.size());
    for (const int operand : predicate.operands)
        values.push_back(statement.operands[operand].text);
    if (values.size() > 1)
        return fmt::format("{} IN ({})", column,
                           values.size() > 3 ? counted(static_cast<double>(values.size()), "value") : joined(values));
    return fmt::format("{} {}{}{}", column, signs.at(static_cast<size_t>(predicate.comparison)),
                       values.empty() ? "" : " ", joined(values));
}

PlanStep explainAccess(const Analysis& analysis, const BoundStatement& statement, const Access& access) {
    return access.readsHTable() ? AccessExplainer(analysis, statement, access).explain()
                                : explainOutsideAccess(analysis, statement, access);
}

} // namespace rowsmith
