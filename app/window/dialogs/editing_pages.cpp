#include "app/window/designing/source_editing.h"
#include "app/window/dialogs/pages.h"
#include "app/window/session/qt_text.h"
#include "model/edit/source_edits.h"
#include "model/import/text.h"
#include "model/wording.h"
#include "rules/source/key_suggestions.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::ui {
namespace {

class SourcePage : public DialogPage {
public:
    SourcePage(Session& session, DialogFrame& frame) : DialogPage(session, frame) {
        chosen = std::max(0, session.selection()->subject().table);
    }

    void describe(DialogView& view) override {
        view.title = "Edit the source";
        view.subtitle = "Each change takes effect at once, and can be undone. Designs and statements follow a rename.";
        view.size = {940, 660};
        for (const Table& each : schema().tables)
            view.item("table", qt(each.name));
        view.aside = true;
        view.action = "Add a table";
        view.act = [this] { addNewTable(); };
        if (const auto added = added_ ? schema().findTable(*added_) : std::nullopt) {
            chosen = *added;
            added_.reset();
        }
        chosen = std::clamp(chosen, 0, std::max(0, static_cast<int>(schema().tables.size()) - 1));
        if (schema().tables.empty())
            return;
        view.form.text("Table", table().name, [this](const std::string& name) {
            apply("rename " + qt(table().name), renameTable(project(), chosen, name));
        });
        view.form.text(
            "Primary key", joined(table().columnNames(table().primaryKey)), [this](const std::string& names) {
                apply("change a primary key", setPrimaryKey(project(), chosen, columnsNamed(table(), names)));
            });
        view.form.with("placeholder", "Its columns, with commas between");
        describeColumns(view.form);
        describeForeignKeys(view);
        describeIndexes(view);
        view.form.heading({});
        view.form.button("trash", "Delete this table",
                         [this] { apply("delete " + qt(table().name), removeTable(project(), chosen)); });
    }

private:
    const Schema& schema() const { return document().schema(); }
    const Table& table() const { return schema().tables.at(chosen); }
    void apply(const QString& label, const Project& edited) const { applySourceEdit(session(), label, edited); }

    void addNewTable() {
        const Table added{.name =
                              freeName("new_table", [&](auto& name) { return schema().findTable(name).has_value(); }),
                          .columns = {withType({"id"}, "integer", schema().dialect)},
                          .primaryKey = {0}};
        const Project edited = addTable(project(), added);
        added_ = added.name;
        apply("add a table", edited);
    }

    void changeColumnField(int index, const QString& field, const QVariant& value) const {
        Column column = table().columns.at(index);
        const QString name = qt(column.name);
        if (field == "remove") {
            apply("delete " + name, removeColumn(project(), chosen, index));
            return;
        }
        if (field == "name")
            column.name = value.toString().toStdString();
        else if (field == "type")
            column = withType(std::move(column), value.toString().toStdString(), schema().dialect);
        else
            column.nullable = value.toBool();
        apply("change " + name, changeColumn(project(), chosen, index, std::move(column)));
    }

    void describeColumns(FormLines& form) {
        form.heading("Columns");
        for (int index = 0; index < std::ssize(table().columns); ++index) {
            const Column& column = table().columns[index];
            form.custom("ColumnLine", qt(column.name),
                        QVariantMap{{"type", qt(column.sourceType.empty() ? typeName(column.type) : column.sourceType)},
                                    {"nullable", column.nullable},
                                    {"key", std::ranges::count(table().primaryKey, index) > 0}},
                        [this, index](const QVariant& input) {
                            changeColumnField(index, input.toMap()["field"].toString(), input.toMap()["value"]);
                        });
        }
        form.link("add", "Add a column", {}, [this] {
            const auto taken = [&](const std::string& name) { return table().findColumn(name).has_value(); };
            apply("add a column",
                  addColumn(project(), chosen,
                            withType({freeName("new_column", taken)}, "varchar(100)", schema().dialect)));
        });
    }

    void describeForeignKeys(DialogView& view) {
        FormLines& form = view.form;
        form.heading("Foreign keys");
        for (int index = 0; index < std::ssize(table().foreignKeys); ++index) {
            const ForeignKey& key = table().foreignKeys[index];
            const Table& parent = schema().tables[key.table];
            form.custom("RemovableLine",
                        qt(key.columns.empty()
                               ? "A line with no columns to " + parent.name
                               : fmt::format("{} refers to {} ({})", joined(table().columnNames(key.columns)),
                                             parent.name, joined(parent.columnNames(key.references)))),
                        "link", [this, index](const QVariant& input) {
                            if (input == "edit") {
                                editedKey_ = editedKey_ == std::pair(chosen, index) ? std::pair(-1, -1)
                                                                                    : std::pair(chosen, index);
                                return;
                            }
                            editedKey_ = {-1, -1};
                            apply("delete a foreign key", removeForeignKey(project(), chosen, index));
                        });
            form.with("editing", editedKey_ == std::pair(chosen, index));
            if (editedKey_ == std::pair(chosen, index)) {
                addForeignKeyEditor(form, session(), chosen, index);
                form.heading({});
            }
            if (key.manyToMany)
                form.link("table", "Make it a junction table", {},
                          [this, index] { apply("add a junction table", makeJunction(project(), chosen, index)); });
        }
        view.text("New key's columns", keyColumns_, "Leave empty to add columns for it");
        QStringList names;
        for (const Table& each : schema().tables)
            names << qt(each.name);
        form.choice("Refers to", names, -1, [this](int parent) {
            const ForeignKey key{.columns = columnsNamed(table(), keyColumns_), .table = parent};
            apply("add a foreign key", key.columns.empty() ? addReferringColumns(project(), chosen, parent)
                                                           : addForeignKey(project(), chosen, key));
            keyColumns_.clear();
        });
        form.with("placeholder", "Choose a table to add the foreign key");
    }

    void describeIndexes(DialogView& view) {
        view.form.heading("Unique keys and indexes");
        for (int index = 0; index < std::ssize(table().indexes); ++index) {
            const Index& each = table().indexes[index];
            const std::string columns =
                each.columns.empty() ? excerpt(each.definition) : joined(table().columnNames(each.columns));
            view.form.custom(
                "RemovableLine", qt((each.unique ? "Unique: " : "Index: ") + columns), "key",
                [this, index](const QVariant&) { apply("delete an index", removeIndex(project(), chosen, index)); });
        }
        for (const bool unique : {true, false}) {
            view.form.text(unique ? "New unique key" : "New index", {}, [this, unique](const std::string& names) {
                apply(unique ? "add a unique key" : "add an index",
                      addIndex(project(), chosen, {"", columnsNamed(table(), names), unique}));
            });
            view.form.with("placeholder", "Its columns, with commas between");
        }
    }

    std::optional<std::string> added_; ///< A new table, to be chosen once its edit is settled.
    std::string keyColumns_;
    std::pair<int, int> editedKey_{-1, -1}; ///< The table, and its foreign key whose lines show.
};

class SuggestedKeysPage : public DialogPage {
public:
    SuggestedKeysPage(Session& session, DialogFrame& frame) : DialogPage(session, frame) {
        run([project = project()](const Progress& progress) { return suggestForeignKeys(project, progress); },
            [this](std::vector<KeySuggestion> found) { suggestions_ = std::move(found); });
    }

    void describe(DialogView& view) override {
        view.title = "Suggested foreign keys";
        view.subtitle = "Keys that the source does not declare but seems to have, going by names, types and the "
                        "workload's joins. A design can merge tables only along a foreign key.";
        view.size = {720, 520};
        if (!suggestions_)
            return;
        for (int index = 0; index < std::ssize(*suggestions_); ++index) {
            const KeySuggestion& suggestion = (*suggestions_)[index];
            view.entry({}, "muted", qt(suggestion.title), qt(capitalised(suggestion.reason)));
            view.entries.last()["checked"] = !declined_.contains(index);
        }
        if (suggestions_->empty())
            view.entry("success", "success", "There is nothing to suggest",
                       "Source > Edit the source adds one by hand.");
        view.toggle = [this](int index) {
            if (declined_.erase(index) == 0)
                declined_.insert(index);
        };
        if (const size_t count = suggestions_->size() - declined_.size(); count > 0)
            view.action = qt("Add " + counted(count, "foreign key"));
        view.act = [this] { accept(); };
    }

private:
    void accept() {
        std::vector<std::pair<int, ForeignKey>> keys;
        for (int index = 0; index < std::ssize(*suggestions_); ++index) {
            if (!declined_.contains(index))
                keys.emplace_back((*suggestions_)[index].table, (*suggestions_)[index].key);
        }
        const Project edited = addForeignKeys(project(), keys);
        frame().finish();
        applySourceEdit(session(), "add the suggested foreign keys", edited);
    }

    std::optional<std::vector<KeySuggestion>> suggestions_;
    std::set<int> declined_;
};

} // namespace

std::unique_ptr<DialogPage> sourcePage(Session& session, DialogFrame& frame) {
    return std::make_unique<SourcePage>(session, frame);
}

std::unique_ptr<DialogPage> suggestedKeysPage(Session& session, DialogFrame& frame) {
    return std::make_unique<SuggestedKeysPage>(session, frame);
}

} // namespace rowsmith::ui
