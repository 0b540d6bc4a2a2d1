#include "app/window/canvas/htable_card.h"
#include "app/window/designing/source_editing.h"
#include "app/window/inspector/page.h"
#include "app/window/session/qt_text.h"
#include "model/relationships.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::ui {
namespace {

constexpr size_t mostListed = 30;
constexpr size_t mostUnfolded = 8;

void addFact(FormLines& lines, const QString& label, const std::string& value) {
    if (!value.empty())
        lines.fact(label, qt(value));
}

std::string placeOf(const HTableLayout& htable, const Node& node, int column) {
    if (column < 0)
        return roleOf(node).toStdString();
    const ColumnPlace& place = node.places[column];
    if (place.kind == ColumnPlace::Kind::Cell)
        return "family " + htable.families[node.cells[place.index].family].name;
    return place.kind == ColumnPlace::Kind::Field ? "in the key" : "from its parent";
}

void addSearchIndexLinks(Page& page) {
    for (const int index : page.edit.session().selection()->relatedSearchIndexes())
        page.lines.link("search", qt(page.layout.searchIndexes[index].name), "search index",
                        page.edit.goTo({.searchIndex = index}));
}

void addPlaces(Page& page) {
    page.lines.heading("In the design");
    const int column = page.subject.column;
    size_t count = 0;
    for (const NodeRef place : page.layout.placements[page.subject.table]) {
        const HTableLayout& htable = page.layout.htables[place.htable];
        if ((column < 0 || page.layout.node(place).has(column)) && count++ < mostListed)
            page.lines.link(
                "htable", qt(htable.name), qt(placeOf(htable, page.layout.node(place), column)),
                page.edit.goTo({.htable = place.htable, .node = place.node > 0 || column >= 0 ? place.node : -1}));
    }
    if (page.layout.relational.contains(page.subject.table))
        page.lines.link("database", "Stays in SQL", {}, page.edit.goTo({.relational = true}));
    else if (count == 0)
        page.lines.note("No HTable holds it.");
    addSearchIndexLinks(page);
}

void addOmission(Page& page) {
    const Table& table = page.document.schema().tables[page.subject.table];
    const Omission subject{table.name, page.subject.column >= 0 ? table.column(page.subject.column).name : ""};
    const auto isIt = [subject](const Omission& other) {
        return sameName(other.table, subject.table) && sameName(other.column, subject.column);
    };
    const std::vector<Omission>& omitted = page.document.design().omitted;
    const auto found = std::ranges::find_if(omitted, isIt);
    if (found == omitted.end() && !page.fold(page.lines, "Leave behind"))
        return;
    if (found != omitted.end())
        page.lines.heading("Left behind");
    page.lines.note(found == omitted.end()
                        ? "If HBase need not hold it, say why, and its absence is no longer an error."
                        : "HBase need not hold it. Clear the reason to take that back.");
    page.lines.text("Reason", found == omitted.end() ? "" : found->reason,
                    [edit = page.edit, subject, isIt](const std::string& reason) {
                        const bool leaves = !qt(reason).trimmed().isEmpty();
                        edit.design((leaves ? "leave behind " : "take back ") +
                                        qt(subject.column.empty() ? subject.table : subject.column),
                                    [&](Design& design, const Layout&) {
                                        std::erase_if(design.omitted, isIt);
                                        if (leaves)
                                            design.omitted.push_back({subject.table, subject.column, reason});
                                    });
                    });
}

void addRelationships(Page& page) {
    const Schema& schema = page.document.schema();
    std::vector<Relationship> own = relationships(schema);
    std::erase_if(own, [&](const Relationship& line) {
        return line.child != page.subject.table && line.parent != page.subject.table;
    });
    // A long list would push the rest of the page out of sight, and is slow to make just as a drag begins.
    if (own.size() > mostUnfolded && !page.fold(page.lines, "Relationships"))
        return;
    if (!own.empty() && own.size() <= mostUnfolded)
        page.lines.heading("Relationships");
    for (const Relationship& line : std::span(own).first(std::min(own.size(), mostListed))) {
        const bool isChild = line.child == page.subject.table;
        const Cardinality far = isChild ? line.parentEnd : line.childEnd;
        page.lines.link("link", qt(schema.tables[isChild ? line.parent : line.child].name),
                        far == Cardinality::ZeroOrMany ? "has many"
                        : isChild                      ? "belongs to one"
                                                       : "has one",
                        [selection = page.edit.session().selection(), line] {
                            selection->selectRelationship(line.child, line.key);
                        });
    }
    if (own.size() > mostListed)
        page.lines.note(QString("And %1 more.").arg(own.size() - mostListed));
}

} // namespace

void describeDesign(Page& page) {
    const Design& design = page.document.design();
    page.icon = "htable";
    page.kind = "Design";
    page.title = qt(design.name);
    page.lines.note("HBase has no joins and finds rows only by their key. So a good design puts together what is read "
                    "together, under a key that the query knows.");
    page.lines.heading("How to design");
    page.lines.custom(
        "StepLine", "Drag a table onto a family of an HTable to merge it there, or onto empty canvas for a new HTable.",
        1);
    page.lines.custom("StepLine", "Drag a column that your queries filter by onto a row key.", 2);
    page.lines.custom("StepLine", "Watch the findings below, and the cost in the status bar. Everything can be undone.",
                      3);
    if (page.document.project().workload->statements.empty())
        page.lines.button("code", "Add the queries that matter",
                          [&session = page.edit.session()] { session.showPage("Queries"); });
    if (!design.omitted.empty())
        page.lines.heading("Left behind on purpose");
    for (size_t index = 0; index < design.omitted.size(); ++index) {
        const Omission& omission = design.omitted[index];
        const QString name = qt(omission.table + (omission.column.empty() ? "" : "." + omission.column));
        page.lines.link("undo", name, qt(omission.reason), [edit = page.edit, name, index] {
            edit.design("take back " + name, [index](Design& changed, const Layout&) {
                changed.omitted.erase(changed.omitted.begin() + index);
            });
        });
        page.lines.with("hint", "Click to take it back");
    }
}

void describeTables(Page& page) {
    const Schema& schema = page.document.schema();
    const std::vector<int>& tables = page.edit.session().selection()->tables();
    page.icon = "table";
    page.kind = "Source table";
    if (tables.size() > 1) {
        page.kind = "Source tables";
        page.title = qt(counted(tables.size(), "table"));
        for (const int table : std::span(tables).first(std::min(tables.size(), mostListed)))
            page.lines.link("table", qt(schema.tables[table].name), {}, page.edit.goTo({.table = table}));
        return;
    }
    const int index = page.subject.table;
    const Table& table = schema.tables[index];
    page.title = qt(table.name);
    if (!table.comment.empty())
        page.lines.note(qt(table.comment));
    if (const auto& assessment = page.document.lastAssessment(); table.rows)
        page.lines.fact("Rows", qt(countText(*table.rows)));
    else if (assessment && &assessment->analysis.schema() == &schema)
        page.lines.fact("Rows",
                        qt(countText(assessment->analysis.scenario->statistics.tables[index].rows) + " (assumed)"));
    page.lines.fact("Primary key", table.primaryKey.empty() ? "none" : qt(joined(table.columnNames(table.primaryKey))));
    page.lines.link("chart", "Set its size in production…", {},
                    [&session = page.edit.session()] { session.openForm("sizes"); });
    page.lines.link("edit", "Edit its columns and keys…", {},
                    [&session = page.edit.session()] { session.openForm("source"); });
    addPlaces(page);
    addFindingLinks(page, [index](const Subject& subject) { return subject.table == index; });
    addRelationships(page);
    addStatementLinks(page);
    if (page.fold(page.lines, "Columns")) {
        for (int column = 0; column < std::ssize(table.columns); ++column)
            page.lines.link("column", qt(table.columns[column].name), qt(typeName(table.columns[column].type)),
                            page.edit.goTo({.table = index, .column = column}));
    }
    addOmission(page);
}

void describeColumn(Page& page) {
    const Table& table = page.document.schema().tables[page.subject.table];
    const Column& column = table.column(page.subject.column);
    page.icon = "column";
    page.kind = "Column of " + qt(table.name);
    page.title = qt(column.name);
    if (!column.comment.empty())
        page.lines.note(qt(column.comment));
    page.lines.fact("Type", qt(typeName(column.type)) + (column.nullable ? ", may be NULL" : ", never NULL"));
    addFact(page.lines, "In the source", column.sourceType);
    addFact(page.lines, "Default", column.generated ? "numbered by the database" : column.defaultSql);
    addFact(page.lines, "Computed as", column.computedSql);
    addFact(page.lines, "Collation", column.collation.name);
    addFact(page.lines, "Distinct values", column.facts.distinct ? countText(*column.facts.distinct) : "");
    addPlaces(page);
    addFindingLinks(page, [&](const Subject& subject) {
        return subject.table == page.subject.table && subject.column == page.subject.column;
    });
    addStatementLinks(page);
    addOmission(page);
}

void describeRelationship(Page& page) {
    const Schema& schema = page.document.schema();
    const Relationship line = relationshipOf(schema, page.subject.table, page.edit.session().selection()->foreignKey());
    const Table& child = schema.tables[line.child];
    const Table& parent = schema.tables[line.parent];
    const ForeignKey& key = child.foreignKeys[line.key];
    page.icon = "link";
    page.kind = "Relationship, " + qt(line.kind());
    page.title = qt(parent.name + " to " + child.name);
    page.lines.link("table", qt(parent.name), qt(joined(parent.columnNames(key.references))),
                    page.edit.goTo({.table = line.parent}));
    page.lines.link("table", qt(child.name), qt(joined(child.columnNames(key.columns))),
                    page.edit.goTo({.table = line.child}));
    page.lines.fact("Optional", line.parentEnd == Cardinality::One
                                    ? "no"
                                    : qt(fmt::format("a row of {} may have no parent", child.name)));
    page.lines.button("family", "Compare ways to store it…",
                      [&session = page.edit.session()] { session.openForm("patterns"); });
    page.lines.with("tone", "accent");
    page.lines.heading("Foreign key of " + qt(child.name));
    addForeignKeyEditor(page.lines, page.edit.session(), line.child, line.key);
    addStatementLinks(page);
}

void describeStatement(Page& page) {
    const Statement& statement = page.document.project().workload->statements[page.subject.statement];
    page.icon = "code";
    page.kind = "Statement";
    page.title = qt(statement.name);
    page.lines.fact("Runs", qt(statement.rate == 1 ? "once a second" : countText(statement.rate) + " times a second"));
    const Selection& selection = *page.edit.session().selection();
    if (!selection.relatedTables().empty())
        page.lines.heading("Tables that it names");
    for (const int table : selection.relatedTables())
        page.lines.link("table", qt(page.document.schema().tables[table].name), {}, page.edit.goTo({.table = table}));
    if (!selection.relatedHTables().empty() || !selection.relatedSearchIndexes().empty())
        page.lines.heading("What it reads or writes");
    for (const int htable : selection.relatedHTables())
        page.lines.link("htable", qt(page.layout.htables[htable].name), {}, page.edit.goTo({.htable = htable}));
    addSearchIndexLinks(page);
    addFindingLinks(page, [&](const Subject& subject) { return subject.statement == page.subject.statement; });
}

} // namespace rowsmith::ui
