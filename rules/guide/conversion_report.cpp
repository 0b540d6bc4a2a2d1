#include "rules/guide/conversion_report.h"

#include "model/index_list.h"
#include "model/layout/row_key.h"
#include "model/wording.h"
#include "rules/checks/support/holdings.h"
#include "rules/checks/support/keys.h"
#include "rules/checks/support/limits.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace rowsmith {
namespace {

struct Outcome {
    Fate fate = Fate::Kept;
    std::string detail;
};

std::string placeText(const Layout& layout, NodeRef ref) {
    const Node& node = layout.node(ref);
    const std::string& htable = layout.htables[ref.htable].name;
    const std::string parent = node.parent < 0 ? "" : layout.node({ref.htable, node.parent}).alias;
    switch (node.kind) {
    case MemberKind::Root:
        return fmt::format("the HTable {}, keyed {}", htable, keyText(layout, ref));
    case MemberKind::Copy:
        return fmt::format("columns in each {} of {}", parent, htable);
    case MemberKind::Nested:
        return fmt::format("cells nested in each {} of {}", parent, htable);
    case MemberKind::References:
        return fmt::format("a list of keys in each {} of {}", parent, htable);
    case MemberKind::Pivot:
        return fmt::format("dynamic columns of each {} in {}", parent, htable);
    case MemberKind::Rows:
        break;
    }
    if (node.isHome)
        return fmt::format("rows in {} for those that the merge cannot place", htable);
    return node.parent < 0 ? fmt::format("tagged rows in {}", htable)
                           : fmt::format("rows after each {} in {}", parent, htable);
}

std::string actionText(std::string_view event, ReferentialAction action) {
    return action <= ReferentialAction::Restrict ? "" : fmt::format(" ON {} it must {}.", event, nameOf(action));
}

Outcome objectOutcome(const Layout& layout, const SourceObject& object) {
    const std::string kind = asciiLower(object.kind);
    if (layout.relational.contains(layout.schema->findTable(object.table).value_or(-1)))
        return {Fate::Kept, "With its table, in the SQL database. It cannot reach tables or copies in HBase."};
    if (kind.ends_with("view"))
        return {Fate::Application,
                "HBase has no views. Add its SELECT to the workload, and give it an HTable if it is read often."};
    if (kind.ends_with("trigger") || kind == "rule" || kind == "event")
        return {Fate::Application,
                "HBase does not run it. The application must do the same work along with each write."};
    if (kind == "sequence")
        return {Fate::Replaced,
                fmt::format("By a counter in the HTable {}, for each column that takes its values from "
                            "it. Any other use is the application's.{}",
                            sequenceTable,
                            layout.relational.empty() ? "" : " Tables that stay in SQL go on using it.")};
    if (kind == "type" || kind == "domain" || kind == "enum")
        return {Fate::Replaced,
                "By the plain type of each column that uses it. What it restricts is listed under constraints."};
    return {Fate::Application, "HBase does not run it. It must be rewritten in the application."};
}

const Outcome keptInSql{Fate::Kept, "By the SQL database, as before."};

class TableReporter {
public:
    TableReporter(const Analysis& analysis, int index, std::vector<ReportEntry>& entries)
        : analysis_(analysis), layout_(analysis.layout), index_(index), table_(analysis.schema().tables[index]),
          places_(layout_.placements[index]), entries_(entries) {}

    void report() {
        const Omission* omission = omissionOf(*analysis_.design, table_);
        if (staysInSql(index_))
            return reportRelational();
        if (places_.empty())
            absent_ = omission ? Outcome{Fate::LeftBehind, "With its table."}
                               : Outcome{Fate::Missing, "No HTable holds its table."};
        entries_.push_back({Aspect::Tables, "table", table_.name, index_, Fate::Missing, "No HTable holds it."});
        if (places_.empty() && omission)
            std::tie(entries_.back().fate, entries_.back().detail) = std::pair(Fate::LeftBehind, omission->reason);
        else if (!places_.empty())
            reportStorage();
        reportKeys();
        reportConstraints();
        reportColumns();
        if (!table_.partitioning.empty())
            add(Aspect::Others, "partitioning", table_.name,
                {Fate::Replaced,
                 "By regions, which split by row key as they fill. A partition can no longer be dropped whole."});
    }

private:
    void add(Aspect aspect, std::string kind, std::string name, const Outcome& outcome) {
        const Outcome& actual = absent_                                               ? *absent_
                                : staysInSql(index_) && aspect != Aspect::ForeignKeys ? keptInSql
                                                                                      : outcome;
        entries_.push_back({aspect, std::move(kind), std::move(name), index_, actual.fate, actual.detail});
    }

    std::string named(const std::vector<int>& columns) const {
        return fmt::format("{} ({})", table_.name, joined(table_.columnNames(columns)));
    }
    std::string named(int column) const { return table_.name + "." + table_.column(column).name; }

    bool staysInSql(int table) const { return layout_.relational.contains(table); }

    std::string placesText() const {
        std::vector<std::string> places;
        places.reserve(places_.size());
        for (const NodeRef ref : places_)
            places.push_back(placeText(layout_, ref));
        return joined(places, "; and ");
    }

    std::string searchText() const {
        std::string text;
        for (const SearchIndexLayout& index : layout_.searchIndexes) {
            if (index.table == index_ && !index.columns.empty())
                text += fmt::format(" The search index {} has its {}, which each write must keep up.", index.name,
                                    listed(table_.columnNames(index.columns)));
        }
        return text;
    }

    void reportRelational() {
        const std::string copies =
            places_.empty() ? "" : fmt::format(" Each write must also keep its copies right: {}.", placesText());
        entries_.push_back({Aspect::Tables, "table", table_.name, index_, Fate::Kept,
                            "It stays in the SQL database." + copies + searchText()});
        reportKeys();
        reportConstraints();
        reportColumns();
        if (!table_.partitioning.empty())
            add(Aspect::Others, "partitioning", table_.name, keptInSql);
    }

    void reportStorage() {
        const Holding holding = holdingOf(layout_, index_);
        ReportEntry& entry = entries_.back();
        entry.fate = std::ranges::count(places_, 0, &NodeRef::node) > 0 ? Fate::Kept : Fate::Replaced;
        entry.detail = fmt::format("{} {}.{}", entry.fate == Fate::Kept ? "As" : "By", placesText(), searchText());
        if (holding.rows != Holding::Share::AllRows) {
            entry.fate = omissionOf(*analysis_.design, table_) ? Fate::LeftBehind : Fate::Missing;
            entry.detail = fmt::format("Only some of its rows are stored, as {}.", placesText());
            return;
        }
        for (int column = 0; column < std::ssize(table_.columns); ++column) {
            if (holding.columns[column] == Holding::Share::AllRows)
                continue;
            const Omission* omission = omissionOf(*analysis_.design, table_, column);
            add(Aspect::Tables, "column", named(column),
                omission ? Outcome{Fate::LeftBehind, omission->reason}
                         : Outcome{Fate::Missing, "No HTable holds it for every row."});
        }
    }

    /// A node where two rows meet exactly when they agree on the columns, so that a conditional put can claim them.
    std::optional<NodeRef> keyedByJust(const std::vector<int>& columns) const {
        const auto found = std::ranges::find_if(places_, [&](NodeRef ref) {
            const Node& node = layout_.node(ref);
            for (int index = 0; index < node.fieldCount(); ++index) {
                const KeyField& field = node.field(index);
                const auto isThis = [&](int column) {
                    return node.places[column].field == index || (field.node == ref.node && field.column == column);
                };
                if (!field.isConstant() && (!field.codec.keepsEquality() || std::ranges::none_of(columns, isThis)))
                    return false;
            }
            return node.coverage == Coverage::All && !node.key.salt.random && containsAll(keyedColumns(node), columns);
        });
        return found == places_.end() || table_.anyNullable(columns) ? std::nullopt : std::optional(*found);
    }

    Outcome uniqueOutcome(const std::vector<int>& columns) const {
        if (const auto ref = keyedByJust(columns)) {
            return {
                columns == table_.identity() ? Fate::Kept : Fate::Replaced,
                fmt::format(
                    "{} {}, which an insert claims with a conditional put. A plain put would overwrite a duplicate.",
                    columns == table_.identity() ? "As" : "By", keyPhrase(layout_, *ref))};
        }
        if (std::ranges::any_of(columns, [&](int column) { return table_.column(column).generated; }))
            return {Fate::Replaced,
                    "By a counter that never gives the same number twice. An id that is given by hand is not checked."};
        return {Fate::Application, "No HTable is keyed by just these columns, so nothing refuses a duplicate."};
    }

    Outcome foreignKeyOutcome(const ForeignKey& key) const {
        const std::string& parent = analysis_.schema().tables[key.table].name;
        if (key.columns.empty())
            return {Fate::Application, "The diagram names no columns for it, so no design can follow it."};
        if (staysInSql(index_) && staysInSql(key.table))
            return {Fate::Kept, key.enforced ? keptInSql.detail
                                             : "Both tables stay in the SQL database, which does not enforce it."};
        std::string duty =
            key.enforced
                ? fmt::format(
                      "The application must check that the row of {} exists, and not remove one that is referred to.",
                      parent)
                : "The source does not enforce it either.";
        duty += actionText("DELETE", key.onDelete) + actionText("UPDATE", key.onUpdate);
        if (staysInSql(index_) && key.enforced)
            duty += fmt::format(" It now leads from the SQL database to HBase: drop it there, or it refuses rows that "
                                "refer to new rows of {}.",
                                parent);
        else if (staysInSql(key.table) && key.enforced)
            duty += fmt::format(" It now leads from HBase to the SQL database: drop it there, where it would act on "
                                "the old rows of {}.",
                                table_.name);
        for (const int table : {index_, key.table}) {
            for (const NodeRef ref : layout_.placements[table]) {
                if (layout_.node(ref).foreignKey == &key)
                    return {Fate::Replaced,
                            fmt::format("The join is replaced by {}. {}", placeText(layout_, ref), duty)};
            }
        }
        return {Fate::Application, "The columns are stored, and the client makes the join. " + duty};
    }

    Outcome indexOutcome(const Index& index) const {
        const auto serves = [&](NodeRef ref) {
            return holdsEveryRow(layout_.node(ref)) && leadsWith(layout_.node(ref), index.columns);
        };
        if (const auto found = std::ranges::find_if(places_, serves);
            found != places_.end() && !index.columns.empty() && index.definition.empty())
            return {Fate::Replaced, fmt::format("By {}.", keyPhrase(layout_, *found))};
        for (const SearchIndexLayout& search : layout_.searchIndexes) {
            if (search.table == index_ && !index.columns.empty() && containsAll(search.columns, index.columns))
                return {Fate::Replaced,
                        fmt::format("By the search index {}, which finds rows but does not sort them.", search.name)};
        }
        return {Fate::Application, "No key starts with its columns, so a search by them is a full scan. Add an index "
                                   "table if the application needs one."};
    }

    void reportKeys() {
        if (!table_.primaryKey.empty()) {
            add(Aspect::PrimaryKeys, "primary key", named(table_.primaryKey), uniqueOutcome(table_.primaryKey));
        } else if (!staysInSql(index_)) {
            const std::string names = joined(table_.columnNames(table_.identity()));
            add(Aspect::PrimaryKeys, "no primary key", table_.name,
                {Fate::Replaced, table_.hasSurrogate()
                                     ? fmt::format("A generated row number, {}, keeps equal rows apart.", names)
                                     : fmt::format("UNIQUE ({}) tells the rows apart.", names)});
        }
        for (const ForeignKey& key : table_.foreignKeys)
            add(Aspect::ForeignKeys, "foreign key",
                fmt::format("{} to {}", key.columns.empty() ? table_.name : named(key.columns),
                            analysis_.schema().tables[key.table].name),
                foreignKeyOutcome(key));
        for (const Index& index : table_.indexes) {
            const std::string name = index.columns.empty() || !index.definition.empty()
                                         ? fmt::format("{} on {}", index.name, table_.name)
                                         : named(index.columns);
            if (index.unique)
                add(Aspect::Constraints, "unique", name, uniqueOutcome(index.columns));
            else if (asciiLower(index.definition).find("unique") != std::string::npos)
                add(Aspect::Constraints, "unique", name,
                    {Fate::Application,
                     "It holds for only some rows or for an expression, which no row key can enforce."});
            else
                add(Aspect::Others, "index", name, indexOutcome(index));
        }
    }

    std::vector<int> columnsWhere(const auto& test) const {
        std::vector<int> columns;
        for (int column = 0; column < std::ssize(table_.columns); ++column) {
            if (test(table_.columns[column]) && !omissionOf(*analysis_.design, table_, column))
                columns.push_back(column);
        }
        return columns;
    }

    void addForColumns(Aspect aspect, std::string kind, const Outcome& outcome, const auto& test) {
        if (const std::vector<int> columns = columnsWhere(test); !columns.empty())
            add(aspect, std::move(kind), named(columns), outcome);
    }

    void reportConstraints() {
        addForColumns(
            Aspect::Constraints, "not null",
            {Fate::Application, "HBase takes a row with any cells missing, so the application must supply these."},
            [](const Column& column) { return !column.nullable; });
        addForColumns(
            Aspect::Constraints, "length or precision",
            {Fate::Application, "HBase stores bytes of any length, so the application must keep to the declared ones."},
            [](const Column& column) {
                return !column.type.large && column.type.labels.empty() &&
                       (column.type.length > 0 || column.type.precision > 0);
            });
        addForColumns(Aspect::Constraints, "enum",
                      {Fate::Application, "The label is stored as text, so the application must refuse any other."},
                      [](const Column& column) { return !column.type.labels.empty(); });
        for (const Check& check : table_.checks)
            add(Aspect::Constraints, "check",
                check.name.empty() ? table_.name : fmt::format("{} on {}", check.name, table_.name),
                {Fate::Application, fmt::format("Test before each write: {}", check.sql)});
        for (const int column :
             columnsWhere([](const Column& each) { return !each.defaultSql.empty() && !each.generated; }))
            add(Aspect::Constraints, "default", named(column),
                {Fate::Application,
                 fmt::format("An insert that gives no value must write {}", table_.column(column).defaultSql)});
    }

    void reportColumns() {
        addForColumns(Aspect::Others, "generated id",
                      {Fate::Replaced, fmt::format("By a counter in the HTable {}, which each insert increments first.",
                                                   sequenceTable)},
                      [](const Column& column) { return column.generated; });
        for (const int column : columnsWhere([](const Column& each) { return !each.computedSql.empty(); }))
            add(Aspect::Others, "computed column", named(column),
                {Fate::Application, fmt::format("It is stored as a value, which each write must compute again: {}",
                                                table_.column(column).computedSql)});
        addForColumns(
            Aspect::Others, "collation",
            {Fate::Replaced, "In a key the text is folded, so that it matches as in the source. Other comparisons are "
                             "made in the client."},
            [](const Column& column) { return column.type.kind == TypeKind::Text && column.collation.folds(); });
        addForColumns(
            Aspect::Others, "dictionary order",
            {Fate::Application, "No byte order matches it, so the client does the sorting."},
            [](const Column& column) { return column.type.kind == TypeKind::Text && column.collation.linguistic; });
        addForColumns(
            Aspect::Others, "large object",
            {Fate::Kept, "As a cell. HBase refuses a value of more than 10 MiB; keep any such in a file store."},
            [](const Column& column) {
                return column.type.large && (column.type.length == 0 || column.type.length > largestCell);
            });
    }

    const Analysis& analysis_;
    const Layout& layout_;
    int index_;
    const Table& table_;
    const std::vector<NodeRef>& places_;
    std::vector<ReportEntry>& entries_;
    std::optional<Outcome> absent_; ///< The fate of all that belongs to a table which is not stored.
};

/// Whether all that the transaction's statements read and write is in the SQL database.
bool isWhollyInSql(const Analysis& analysis, const std::string& transaction) {
    for (size_t i = 0; i < analysis.plans.size(); ++i) {
        const Plan& plan = analysis.plans[i];
        const auto inSql = [](const Access& access) { return access.kind == AccessKind::Sql; };
        const auto indexes = [](const OutsideUpkeep& upkeep) { return upkeep.searchIndex >= 0; };
        if (analysis.scenario->workload->statements[i].transaction == transaction &&
            (!plan.error.empty() || !std::ranges::all_of(plan.read.accesses, inSql) ||
             (plan.write && (!plan.write->upkeep.empty() || std::ranges::any_of(plan.write->outsideUpkeep, indexes)))))
            return false;
    }
    return !analysis.layout.relational.empty();
}

void reportTransactions(const Analysis& analysis, std::vector<ReportEntry>& entries) {
    std::vector<std::string> names;
    for (const Statement& statement : analysis.scenario->workload->statements) {
        if (statement.transaction.empty() || std::ranges::count(names, statement.transaction) > 0)
            continue;
        names.push_back(statement.transaction);
        if (isWhollyInSql(analysis, statement.transaction)) {
            entries.push_back({Aspect::Others, "transaction", statement.transaction, -1, Fate::Kept,
                               "All its statements run in the SQL database alone."});
            continue;
        }
        entries.push_back({Aspect::Others, "transaction", statement.transaction, -1, Fate::Application,
                           "HBase makes only a change to one row atomic, and isolates nothing. The application must "
                           "finish or undo the rest."});
    }
}

} // namespace

int ConversionReport::count(Aspect aspect, Fate fate) const {
    return static_cast<int>(std::ranges::count_if(
        entries, [&](const ReportEntry& entry) { return entry.aspect == aspect && entry.fate == fate; }));
}

ConversionReport reportConversion(const Analysis& analysis) {
    const Schema& schema = analysis.schema();
    ConversionReport report;
    for (int table = 0; table < std::ssize(schema.tables); ++table)
        TableReporter(analysis, table, report.entries).report();
    for (const SourceObject& object : schema.objects) {
        Outcome outcome = objectOutcome(analysis.layout, object);
        report.entries.push_back({Aspect::Others, object.kind, object.name, schema.findTable(object.table).value_or(-1),
                                  outcome.fate, std::move(outcome.detail)});
    }
    reportTransactions(analysis, report.entries);
    for (const Skipped& skipped : schema.skipped) {
        report.entries.push_back({Aspect::Others, "not imported as written",
                                  skipped.line > 0 ? fmt::format("line {}", skipped.line) : "the source", -1,
                                  Fate::Application, skipped.reason});
    }
    std::ranges::stable_sort(report.entries, {}, &ReportEntry::aspect);
    return report;
}

std::string aspectSummary(const ConversionReport& report, Aspect aspect) {
    std::vector<std::string> parts;
    for (const Fate fate : {Fate::Kept, Fate::Replaced, Fate::Application, Fate::LeftBehind, Fate::Missing}) {
        if (const int count = report.count(aspect, fate))
            parts.push_back(
                fmt::format("{} {}", count, fate == Fate::Application ? "now the application's job" : nameOf(fate)));
    }
    return parts.empty() ? "none in the source" : joined(parts);
}

} // namespace rowsmith
