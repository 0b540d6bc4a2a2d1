#include "app/window/canvas/outside_card.h"
#include "app/window/inspector/page.h"
#include "app/window/session/qt_text.h"
#include "model/wording.h"
#include "rules/patterns/outside_edits.h"

namespace rowsmith::ui {
namespace {

/// A choice among the items that have a name.
void addPicker(FormLines& lines, const QString& label, const QString& placeholder, const QStringList& names,
               const std::function<void(int item)>& pick) {
    QStringList offered = names;
    offered.removeAll(QString());
    if (offered.isEmpty())
        return;
    lines.choice(label, offered, -1, [=](int chosen) { pick(static_cast<int>(names.indexOf(offered[chosen]))); });
    lines.with("placeholder", placeholder);
}

void addSearchColumnLines(Page& page, int index, int table) {
    const Table& source = page.document.schema().tables[table];
    page.lines.heading("Columns");
    for (const std::string& name : page.document.design().searchIndexes[index].columns) {
        page.lines.custom(
            "RemovableLine", qt(name), "column",
            [edit = page.edit, index, name, column = source.findColumn(name).value_or(-1)](const QVariant&) {
                edit.design("take " + qt(name) + " out of a search index", [&](Design& design, const Layout& layout) {
                    removeSearchColumns(design, layout, index, {column});
                });
            });
    }
    QStringList names;
    for (int column = 0; column < std::ssize(source.columns); ++column)
        names << (searchRefusal(page.layout, index, {table, column}).empty() ? qt(source.columns[column].name) : "");
    addPicker(page.lines, "Add a column", "Choose a column", names,
              [edit = page.edit, index, table, names](int column) {
                  edit.design("add " + names[column] + " to a search index", [&](Design& design, const Layout& layout) {
                      addSearchColumns(design, layout, index, table, {column});
                  });
              });
}

} // namespace

void describeSearchIndex(Page& page) {
    const int index = page.subject.searchIndex;
    const SearchIndex& design = page.document.design().searchIndexes[index];
    const SearchIndexLayout& resolved = page.layout.searchIndexes[index];
    const auto change = [edit = page.edit, index](const QString& label, const std::function<void(SearchIndex&)>& how) {
        edit.design(label, [&](Design& changed, const Layout&) { how(changed.searchIndexes.at(index)); });
    };
    FormLines& lines = page.lines;
    page.icon = "search";
    page.kind = "Search index of " + qt(design.table);
    page.title = qt(resolved.name);
    lines.note("It finds rows by a keyword or by any of its columns, and gives their keys. The rows are then fetched "
               "by key, where that is cheaper than a scan.");
    for (const DesignProblem& problem : page.layout.problems) {
        if (problem.searchIndex == index)
            lines.note(qt(capitalised(problem.message)) + '.', "error");
    }
    lines.text("Name", resolved.name, [change](const std::string& name) {
        change("rename a search index", [&](SearchIndex& changed) { changed.name = name; });
    });
    if (resolved.table >= 0)
        addSearchColumnLines(page, index, resolved.table);
    addFindingLinks(page, [index](const Subject& subject) { return subject.searchIndex == index; });
    if (const auto& assessment = page.document.lastAssessment();
        assessment && assessment->analysis.searchSizes.size() == page.layout.searchIndexes.size()) {
        const SearchIndexSize& size = assessment->analysis.searchSizes[index];
        lines.heading("Size");
        lines.with("badge", "estimated");
        lines.fact("Rows indexed", qt(countText(size.documents)));
        lines.fact("On disk", qt(bytesText(size.storedBytes)));
        lines.fact("Time to build", qt(durationText(size.transferMs)));
    }
    addStatementLinks(page);
    if (page.fold(lines, "Advanced")) {
        lines.toggle("The advisor must keep it as it is", design.pinned, [change](bool pinned) {
            change("pin or unpin a search index", [&](SearchIndex& changed) { changed.pinned = pinned; });
        });
    }
}

void describeRelational(Page& page) {
    const Schema& schema = page.document.schema();
    FormLines& lines = page.lines;
    page.icon = "database";
    page.kind = "Tables outside HBase";
    page.title = "Stays in SQL";
    lines.note("These tables stay in the SQL database, with its joins and transactions. A query sends each side its "
               "own conditions, and joins the answers.");
    lines.heading("Tables");
    for (const std::string& name : page.document.design().relational) {
        if (const auto table = schema.findTable(name)) {
            lines.link("table", qt(name), {}, page.edit.goTo({.table = *table}));
            continue;
        }
        lines.custom("RemovableLine", qt(name + " is not in the source"), "error",
                     [edit = page.edit, name](const QVariant&) {
                         edit.design("forget " + qt(name),
                                     [&](Design& design, const Layout&) { std::erase(design.relational, name); });
                     });
    }
    QStringList names;
    for (int table = 0; table < std::ssize(schema.tables); ++table)
        names << (page.layout.relational.contains(table) ? "" : qt(schema.tables[table].name));
    addPicker(lines, "Keep a table", "Choose a table", names, [edit = page.edit, names](int table) {
        edit.design("keep " + names[table] + " in SQL",
                    [&](Design& design, const Layout& layout) { keepRelational(design, layout, table); });
    });
    addFindingLinks(page, [&](const Subject& subject) { return isAboutSql(subject, page.layout); });
    if (const auto& assessment = page.document.lastAssessment(); assessment && !page.layout.relational.empty()) {
        lines.heading("Size");
        lines.with("badge", "estimated");
        lines.fact("On disk", qt(bytesText(assessment->analysis.relationalBytes)));
    }
    addStatementLinks(page);
}

} // namespace rowsmith::ui
