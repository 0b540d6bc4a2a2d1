#include "app/window/designing/source_editing.h"

#include "app/actions/source_changes.h"
#include "app/window/session/qt_text.h"
#include "model/edit/source_edits.h"
#include "model/lookup.h"
#include "model/wording.h"

#include <fmt/core.h>

namespace rowsmith::ui {
namespace {

/// One column is picked from a list, and any other number of them is typed.
void addColumnsLine(FormLines& lines, const QString& label, const Table& table, const std::vector<int>& columns,
                    const std::function<void(const std::vector<int>&)>& set) {
    if (columns.size() != 1) {
        lines.text(label, joined(table.columnNames(columns)),
                   [table, set](const std::string& names) { set(columnsNamed(table, names)); });
        lines.with("placeholder", "With commas between");
        return;
    }
    QStringList names;
    for (const Column& column : table.columns)
        names << qt(column.name);
    lines.choice(label, names, columns[0], [set](int column) { set({column}); });
}

} // namespace

void applySourceEdit(Session& session, const QString& label, const Project& edited) {
    const Project before = session.document()->project();
    const auto settle = [before, edited](const Progress& progress) {
        Project settled = settleSourceEdit(before, edited, progress);
        std::vector<Misfit> misfits = newMisfits(before, settled);
        return std::pair(std::move(settled), std::move(misfits));
    };
    const auto take = [&session, label](const std::pair<Project, std::vector<Misfit>>& result) {
        session.document()->edit(label, [&](Project& project) { project = result.first; });
        if (const auto& misfits = result.second; !misfits.empty())
            session.notify(qt(fmt::format("{} no longer fits{}: {}", capitalised(misfits[0].subject),
                                          misfits.size() > 1 ? fmt::format(", nor do {} more", misfits.size() - 1) : "",
                                          misfits[0].message)));
    };
    // Only holding the edit against real rows takes time.
    if (before.rowFile.empty())
        take(settle({}));
    else
        session.runJob(label, settle, take);
}

std::vector<int> columnsNamed(const Table& table, const std::string& names) {
    std::vector<int> columns;
    for (const QString& name : qt(names).split(',', Qt::SkipEmptyParts))
        columns.push_back(columnNamed(table, name.trimmed().toStdString()));
    return columns;
}

void addForeignKeyEditor(FormLines& lines, Session& session, int table, int index) {
    const Schema& schema = session.document()->schema();
    const ForeignKey& key = schema.tables[table].foreignKeys[index];
    const auto setter = [&session, table, index, key]<typename Value>(Value ForeignKey::* field) {
        return [&session, table, index, key, field](const auto& value) {
            ForeignKey changed = key;
            changed.*field = static_cast<Value>(value);
            if (changed == key)
                return;
            if (changed.table != key.table)
                changed.references.clear();
            applySourceEdit(session, "change a foreign key",
                            changeForeignKey(session.document()->project(), table, index, changed));
        };
    };
    if (!key.manyToMany)
        addColumnsLine(lines, "Column", schema.tables[table], key.columns, setter(&ForeignKey::columns));
    QStringList tables;
    for (const Table& each : schema.tables)
        tables << qt(each.name);
    lines.choice("Parent table", tables, key.table, setter(&ForeignKey::table));
    if (key.columns.empty())
        return;
    addColumnsLine(lines, "Parent's column", schema.tables[key.table], key.references, setter(&ForeignKey::references));
    QStringList actions;
    for (const char* action : EnumNames<ReferentialAction>::values)
        actions << qt(capitalised(action));
    lines.choice("On delete", actions, static_cast<int>(key.onDelete), setter(&ForeignKey::onDelete));
    lines.with("hint", "What becomes of the children when their parent is deleted.");
    lines.choice("On update", actions, static_cast<int>(key.onUpdate), setter(&ForeignKey::onUpdate));
    lines.with("hint", "What becomes of the children when their parent's key changes.");
}

} // namespace rowsmith::ui
