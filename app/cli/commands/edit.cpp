#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/source_report.h"
#include "model/diagram/arrange.h"
#include "model/edit/source_edits.h"
#include "model/import/quantity.h"
#include "model/lookup.h"
#include "model/temporal.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace rowsmith::cli {
namespace {

/// An action's words, read against the project.
struct Request {
    const Invocation& call;
    const Project& project;
    std::span<const std::string> words;

    const Schema& schema() const { return *project.schema; }
    int table(size_t word = 0) const { return tableNamed(schema(), words[word]); }
    const Table& owner() const { return schema().tables[table()]; }
    int column() const { return columnNamed(owner(), words[1]); }
    std::vector<int> columnsFrom(size_t word) const { return columnsOf(owner(), words.subspan(word)); }

    static std::vector<int> columnsOf(const Table& table, std::span<const std::string> names) {
        std::vector<int> columns;
        for (const std::string& name : names)
            columns.push_back(columnNamed(table, name));
        return columns;
    }

    /// The foreign key from the first table to the second that suits.
    template <typename Suits>
    std::optional<int> key(const Suits& suits) const {
        std::optional<int> found;
        for (int i = 0; i < std::ssize(owner().foreignKeys); ++i) {
            const ForeignKey& each = owner().foreignKeys[i];
            if (each.table != table(1) || !suits(each))
                continue;
            if (found && each.columns != owner().foreignKeys[*found].columns)
                throw InputError(fmt::format("{} refers to {} in several ways. Name the columns.", words[0], words[1]));
            found = i;
        }
        return found;
    }
};

std::optional<double> boundOption(const Request& request, const char* name, const Type& type) {
    const auto text = request.call.option(name);
    if (!text || !type.isTemporal())
        return request.call.numberOption(name, -1e300, 1e300);
    if (const auto micros = parseTemporal(*text, type.kind))
        return static_cast<double>(*micros);
    throw InputError(fmt::format("--{}", name),
                     fmt::format("\"{}\" is not a {} in ISO 8601", *text, nameOf(type.kind)));
}

Column withOptions(Column column, const Request& request) {
    const Invocation& call = request.call;
    if (const auto type = call.option("type"))
        column = withType(std::move(column), *type, request.schema().dialect);
    if (call.has("null") || call.has("not-null"))
        column.nullable = !call.has("not-null");
    if (call.has("generated") || call.has("not-generated"))
        column.generated = !call.has("not-generated");
    const auto set = [](std::optional<double>& fact, std::optional<double> given) { fact = given ? given : fact; };
    set(column.facts.distinct, call.numberOption("distinct"));
    set(column.facts.nullShare, call.numberOption("null-share", 0, 1));
    set(column.facts.width, call.numberOption("width"));
    set(column.facts.topShare, call.numberOption("top-share", 0, 1));
    set(column.facts.lowest, boundOption(request, "lowest", column.type));
    set(column.facts.highest, boundOption(request, "highest", column.type));
    return column;
}

Project newTable(const Request& request) {
    Table table{request.words[0]};
    for (const std::string& word : request.words.subspan(1)) {
        const size_t colon = word.find(':');
        if (colon == std::string::npos)
            throw InputError(fmt::format("Write a column as NAME:TYPE, such as {}:integer.", word));
        table.columns.push_back(withType({word.substr(0, colon)}, word.substr(colon + 1), request.schema().dialect));
    }
    table.primaryKey = Request::columnsOf(table, request.call.repeatedOption("key"));
    return addTable(request.project, table);
}

Project setRows(const Request& request) {
    const auto rows = parseCount(request.words[1]);
    if (!rows && request.words[1] != "unknown")
        throw InputError(fmt::format("\"{}\" is not a count, such as 2500000 or 2.5M.", request.words[1]));
    return setRowCount(request.project, request.table(), rows);
}

Project newColumn(const Request& request) {
    return addColumn(request.project, request.table(),
                     withOptions(withType({request.words[1]}, request.words[2], request.schema().dialect), request));
}

Project alterColumn(const Request& request) {
    Column column = withOptions(request.owner().columns[request.column()], request);
    if (request.words.size() > 2)
        column.name = request.words[2];
    return changeColumn(request.project, request.table(), request.column(), std::move(column));
}

Project dropIndex(const Request& request) {
    const auto& indexes = request.owner().indexes;
    const auto found = std::ranges::find(indexes, request.columnsFrom(1), &Index::columns);
    if (found == indexes.end())
        throw InputError(fmt::format("{} has no index on just these columns.", request.words[0]));
    return removeIndex(request.project, request.table(), static_cast<int>(found - indexes.begin()));
}

Project newRelationship(const Request& request) {
    const ForeignKey key{.columns = request.columnsFrom(2),
                         .table = request.table(1),
                         .references = Request::columnsOf(request.schema().tables[request.table(1)],
                                                          request.call.repeatedOption("references")),
                         .enforced = !request.call.has("not-enforced"),
                         .manyToMany = request.call.has("many-to-many")};
    if (key.columns.empty() && !key.manyToMany)
        return addReferringColumns(request.project, request.table(), key.table);
    return addForeignKey(request.project, request.table(), key);
}

Project dropRelationship(const Request& request) {
    const auto key = request.key(
        [&](const ForeignKey& each) { return request.words.size() == 2 || each.columns == request.columnsFrom(2); });
    if (!key)
        throw InputError(fmt::format("{} has no such foreign key to {}.", request.words[0], request.words[1]));
    return removeForeignKey(request.project, request.table(), *key);
}

Project newJunction(const Request& request) {
    const std::vector<std::string> reversed{request.words[1], request.words[0]};
    for (const Request& way : {request, Request{request.call, request.project, reversed}}) {
        if (const auto key = way.key(std::mem_fn(&ForeignKey::manyToMany)))
            return makeJunction(request.project, way.table(), *key, request.words.size() > 2 ? request.words[2] : "");
    }
    throw InputError(fmt::format("No many-to-many line joins {} and {}.", request.words[0], request.words[1]));
}

Project arrange(const Request& request) {
    Project project = request.project;
    project.positions = arrangeTables(request.schema(), request.call.progress());
    return project;
}

struct Action {
    std::string name;
    std::string usage; ///< Also says how many words it takes, and which options.
    Project (*apply)(const Request&);
};

const std::vector<Action>& actions() {
    using R = const Request&;
    static const std::string facts = "[--null] [--not-null] [--generated] [--not-generated] [--distinct] "
                                     "[--null-share] [--width] [--top-share] [--lowest] [--highest]";
    static const std::vector<Action> all{
        {"add-table", "NAME [COLUMN:TYPE...] [--key]", newTable},
        {"rename-table", "TABLE NAME", [](R r) { return renameTable(r.project, r.table(), r.words[1]); }},
        {"remove-table", "TABLE", [](R r) { return removeTable(r.project, r.table()); }},
        {"set-rows", "TABLE COUNT", setRows},
        {"add-column", "TABLE NAME TYPE " + facts, newColumn},
        {"rename-column", "TABLE COLUMN NAME", alterColumn},
        {"change-column", "TABLE COLUMN [--type] " + facts, alterColumn},
        {"remove-column", "TABLE COLUMN", [](R r) { return removeColumn(r.project, r.table(), r.column()); }},
        {"set-key", "TABLE [COLUMN...]", [](R r) { return setPrimaryKey(r.project, r.table(), r.columnsFrom(1)); }},
        {"add-index", "TABLE COLUMN... [--unique]",
         [](R r) { return addIndex(r.project, r.table(), {"", r.columnsFrom(1), r.call.has("unique")}); }},
        {"remove-index", "TABLE COLUMN...", dropIndex},
        {"add-relationship", "CHILD PARENT [COLUMN...] [--references] [--not-enforced] [--many-to-many]",
         newRelationship},
        {"remove-relationship", "CHILD PARENT [COLUMN...]", dropRelationship},
        {"make-junction", "TABLE TABLE [NAME]", newJunction},
        {"arrange", "", arrange},
    };
    return all;
}

const std::vector<Option>& editOptions() {
    static const std::vector<Option> all{
        {.name = "key", .valueName = "COLUMN", .help = "A column of the new table's primary key.", .repeatable = true},
        {"type", "TYPE", "As the source's database spells it."},
        {"null", "", "The column may be NULL."},
        {"not-null", "", "It may not."},
        {"generated", "", "A sequence fills the column."},
        {"not-generated", "", "None does."},
        {"distinct", "N", "How many different values it has in production."},
        {"null-share", "SHARE", "The share of rows where it is NULL, from 0 to 1."},
        {"width", "BYTES", "The mean size of its values."},
        {"top-share", "SHARE", "The share of rows that hold its most common value."},
        {"lowest", "VALUE", "Its lowest number or time."},
        {"highest", "VALUE", "Its highest."},
        {"unique", "", "The index is a unique key."},
        {.name = "references",
         .valueName = "COLUMN",
         .help = "A column referred to, if not the primary key.",
         .repeatable = true},
        {"not-enforced", "", "Some rows may refer to nothing."},
        {"many-to-many", "", "A line with no columns, for make-junction."},
    };
    return all;
}

void checkUsage(const Action& action, const Request& request) {
    const std::string words = action.usage.substr(0, action.usage.find(" [--"));
    const auto most = static_cast<size_t>(words.empty() ? 0 : std::ranges::count(words, ' ') + 1);
    bool fits = request.words.size() >= most - std::ranges::count(words, '[') &&
                (request.words.size() <= most || words.find("...") != std::string::npos);
    for (const Option& option : editOptions())
        fits &= !request.call.has(option.name) || action.usage.find("[--" + option.name + "]") != std::string::npos;
    if (!fits)
        throw InputError(fmt::format("Usage: rowsmith edit PROJECT {} {}", action.name, action.usage));
}

Status run(Invocation& call) {
    const std::string& name = call.arguments()[1];
    const auto action = std::ranges::find(actions(), name, &Action::name);
    if (action == actions().end())
        throw InputError(fmt::format("There is no action \"{}\". rowsmith edit --help lists them.", name));
    const Project project = call.openProject();
    const Request request{call, project, std::span(call.arguments()).subspan(2)};
    checkUsage(*action, request);
    const Project edited = settleSourceEdit(project, action->apply(request), call.progress());
    call.saveProject(edited);

    const auto changes =
        name.starts_with("rename-") ? std::vector<SchemaChange>() : compareSchemas(*project.schema, *edited.schema);
    const auto misfits = newMisfits(project, edited);
    if (changes.empty())
        call.print(edited == project ? "Nothing has changed." : "Done.");
    reportSourceChanges(call, changes, misfits);
    return misfits.empty() ? Status::Fine : Status::Faulty;
}

} // namespace

Command editCommand() {
    TextRows rows;
    for (const Action& action : actions())
        rows.push_back({action.name, action.usage});
    return {.name = "edit",
            .summary = "Change the source's tables, columns, keys and sizes by hand.",
            .arguments = {projectArgument(),
                          {"ACTION", "One of those below."},
                          {"WORD", "What the action takes.", Argument::Count::Any}},
            .options = editOptions(),
            .run = run,
            .details = textTable({}, rows, 2) + "\nThe exit status is 1 if a design or a statement no longer fits."};
}

} // namespace rowsmith::cli
