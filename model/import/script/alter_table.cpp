#include "model/import/script/statements.h"
#include "model/import/source_types.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace rowsmith::script {
namespace {

bool mentions(const std::vector<std::string>& columns, std::string_view name) {
    return std::ranges::any_of(columns, [&](const std::string& each) { return sameName(each, name); });
}

/// Runs the actions of one ALTER TABLE.
class Alteration {
public:
    Alteration(State& state, DraftTable& table) : state_(state), table_(table) {}

    void run(Cursor& cursor) {
        const bool unchecked = cursor.accept("with nocheck");
        cursor.accept("with check");
        const size_t oldKeys = table_.foreignKeys.size();
        for (const Cursor& item : cursor.items()) {
            for (Cursor rest = item; !rest.atEnd();)
                state_.attempt(takeAction(rest), "A change to " + table_.name.name,
                               [&](Cursor& action) { act(action); });
        }
        for (size_t i = oldKeys; unchecked && i < table_.foreignKeys.size(); ++i)
            table_.foreignKeys[i].enforced = false;
    }

private:
    /// Oracle puts no commas between actions.
    Cursor takeAction(Cursor& rest) const {
        const auto start = rest.rest();
        rest.skip();
        state_.in(Dialect::Oracle) ? void(rest.skipTo({"add", "modify"})) : rest.skipRest();
        return Cursor(start.first(start.size() - rest.rest().size()));
    }

    void act(Cursor& cursor) {
        if (cursor.accept("add")) {
            continued_ = &Alteration::add;
            add(cursor);
        } else if (cursor.accept("drop")) {
            continued_ = &Alteration::drop;
            drop(cursor);
        } else if (cursor.accept("modify")) {
            eachOf(cursor, &Alteration::modify);
        } else if (cursor.accept("change")) {
            cursor.accept("column");
            const std::string old = column(cursor).name;
            renameColumn(old, Cursor(cursor).name());
            modify(cursor);
        } else if (cursor.accept("alter")) {
            if (!cursor.acceptAny({"constraint", "index", "check"}))
                alterColumn(cursor);
        } else if (cursor.accept("rename")) {
            rename(cursor);
        } else if (state_.in(Dialect::SqlServer) && continued_) {
            (this->*continued_)(cursor);
        } else {
            changeSetting(cursor);
        }
    }

    void eachOf(Cursor& cursor, void (Alteration::*action)(Cursor&)) {
        if (!cursor.peek().is('('))
            return (this->*action)(cursor);
        for (const Cursor& item : cursor.group().items())
            state_.attempt(item, "A change to " + table_.name.name, [&](Cursor& each) { (this->*action)(each); });
    }

    Column& column(Cursor& cursor) {
        Column* found = table_.findColumn(cursor.name());
        if (!found)
            throw NotUnderstood{"a column of " + table_.name.name};
        return *found;
    }

    void add(Cursor& cursor) {
        if (cursor.acceptAny({"partition", "system versioning", "supplemental log"}))
            return;
        cursor.accept("column");
        eachOf(cursor, &Alteration::addOne);
    }

    void addOne(Cursor& cursor) {
        if (cursor.accept("if not exists") && table_.findColumn(Cursor(cursor).name()))
            return;
        Cursor named = cursor;
        if (named.accept("constraint"))
            named.take();
        if (named.accept("default")) {
            Cursor target = named;
            while (target.skipTo({"for"}) && target.take().is("for") && target.has("for")) {
            }
            return readDefault(column(target), named);
        }
        const bool isColumn = !startsConstraint(state_, cursor);
        const Cursor definition = cursor;
        readTableElement(state_, table_, cursor);
        if (!isColumn)
            return;
        const std::string name = Cursor(definition).name();
        place(name, definition);
        for (std::vector<DraftTable*> heirs = state_.about(table_).heirs; !heirs.empty();) {
            DraftTable& heir = *heirs.back();
            heirs.pop_back();
            if (!heir.findColumn(name)) {
                heir.columns.push_back(*table_.findColumn(name));
                std::ranges::copy(state_.about(heir).heirs, std::back_inserter(heirs));
            }
        }
    }

    /// Obeys MySQL's FIRST and AFTER.
    void place(const std::string& name, Cursor definition) {
        const auto tokens = definition.rest();
        const bool after = tokens.size() > 3 && tokens[tokens.size() - 2].is("after");
        if (!after && !(tokens.size() > 2 && tokens.back().is("first")))
            return;
        const auto moved = table_.columns.begin() + (table_.findColumn(name) - table_.columns.data());
        Column held = std::move(*moved);
        table_.columns.erase(moved);
        const Column* before = after ? table_.findColumn(tokens.back().value()) : nullptr;
        table_.columns.insert(table_.columns.begin() + (before ? before - table_.columns.data() + 1 : 0),
                              std::move(held));
    }

    void modify(Cursor& cursor) {
        if (cursor.acceptAny({"constraint", "partition", "default attributes", "primary key", "lob"}))
            return;
        cursor.accept("column");
        const Cursor definition = cursor;
        Column& changed = column(cursor);
        // MySQL defines the column afresh. The others change only what they name.
        if (state_.in(Dialect::MySql))
            changed = {.name = changed.name};
        changed.nullable |= state_.in(Dialect::SqlServer);
        readType(state_, table_, changed, cursor);
        readOptions(state_, table_, &changed, cursor);
        place(std::string(changed.name), definition);
    }

    void alterColumn(Cursor& cursor) {
        cursor.accept("column");
        Cursor definition = cursor;
        Column& changed = column(cursor);
        if (cursor.accept("set default")) {
            readDefault(changed, cursor);
        } else if (cursor.accept("drop default")) {
            changed.defaultSql.clear();
        } else if (cursor.accept("set not null")) {
            changed.nullable = false;
        } else if (cursor.accept("drop not null")) {
            changed.nullable = true;
        } else if (cursor.accept("drop identity")) {
            changed.generated = false;
        } else if (cursor.acceptAny({"set data type", "type"})) {
            readType(state_, table_, changed, cursor);
            if (cursor.accept("collate"))
                setCollation(changed, cursor.path().back(), state_.dialect());
        } else if (cursor.accept("add")) {
            readOptions(state_, table_, &changed, cursor);
        } else if (!cursor.acceptAny({"set", "reset", "restart", "drop", "options"})) {
            modify(definition);
        }
    }

    void drop(Cursor& cursor) {
        if (cursor.accept("primary key")) {
            table_.primaryKey.clear();
        } else if (cursor.acceptAny({"constraint", "foreign key", "index", "key", "check"})) {
            const bool optional = cursor.accept("if exists");
            continued_ = &Alteration::dropNamed;
            if (!dropConstraint(cursor.name()) && !optional)
                throw NotUnderstood{"the name of a constraint or index"};
        } else if (!cursor.acceptAny({"partition", "period", "system versioning", "unused"})) {
            cursor.accept("column");
            if (!cursor.accept("if exists") || table_.findColumn(Cursor(cursor).name()))
                eachOf(cursor, &Alteration::dropColumn);
        }
    }

    void dropNamed(Cursor& cursor) {
        if (cursor.peek().isOneOf({"constraint", "column"}))
            drop(cursor);
        else
            dropConstraint(cursor.name());
    }

    /// Also knows the names that PostgreSQL and MySQL give to constraints that have none.
    bool dropConstraint(const std::string& name) {
        const auto called = [&](const auto& key, std::string_view suffix) {
            return sameName(name, !key.name.empty()
                                      ? key.name
                                      : fmt::format("{}_{}_{}", table_.name.name, joined(key.columns, "_"), suffix));
        };
        if (sameName(name, table_.primaryKeyName.empty() ? table_.name.name + "_pkey" : table_.primaryKeyName) ||
            sameName(name, "primary")) {
            table_.primaryKey.clear();
            return true;
        }
        int unnamed = 0;
        return std::erase_if(table_.foreignKeys,
                             [&](const DraftForeignKey& key) {
                                 return called(key, "fkey") ||
                                        (key.name.empty() &&
                                         sameName(name, fmt::format("{}_ibfk_{}", table_.name.name, ++unnamed)));
                             }) > 0 ||
               std::erase_if(table_.indexes,
                             [&](const DraftIndex& index) {
                                 return called(index, "key") || (index.name.empty() && !index.columns.empty() &&
                                                                 sameName(name, index.columns[0]));
                             }) > 0 ||
               std::erase_if(table_.checks, [&](const Check& check) { return sameName(check.name, name); }) > 0;
    }

    void dropColumn(Cursor& cursor) {
        const std::string name = column(cursor).name;
        std::erase_if(table_.columns, [&](const Column& each) { return each.name == name; });
        std::erase_if(table_.foreignKeys, [&](const auto& key) { return mentions(key.columns, name); });
        std::erase_if(table_.indexes, [&](const auto& index) { return mentions(index.columns, name); });
        if (mentions(table_.primaryKey, name))
            table_.primaryKey.clear();
        state_.about(table_).renames.emplace_back(name, "");
    }

    void rename(Cursor& cursor) {
        if (cursor.acceptAny({"constraint", "index", "key"})) {
            const std::string old = cursor.name();
            cursor.accept("to");
            const std::string name = cursor.name();
            const auto update = [&](std::string& each) { each = sameName(each, old) ? name : each; };
            update(table_.primaryKeyName);
            std::ranges::for_each(table_.foreignKeys, update, &DraftForeignKey::name);
            std::ranges::for_each(table_.indexes, update, &DraftIndex::name);
        } else if (cursor.accept("column") || cursor.peek(1).is("to")) {
            const std::string old = column(cursor).name;
            cursor.accept("to");
            renameColumn(old, cursor.name());
        } else {
            cursor.acceptAny({"to", "as"});
            const TableName name = cursor.tableName();
            state_.builder.renameTable(table_, {name.name, name.schema.empty() ? table_.name.schema : name.schema});
        }
    }

    void renameColumn(const std::string& old, const std::string& name) {
        if (old == name)
            return;
        const auto update = [&](std::vector<std::string>& names) {
            std::ranges::replace_if(names, [&](const std::string& each) { return sameName(each, old); }, name);
        };
        table_.findColumn(old)->name = name;
        update(table_.primaryKey);
        std::ranges::for_each(table_.indexes, update, &DraftIndex::columns);
        std::ranges::for_each(table_.foreignKeys, update, &DraftForeignKey::columns);
        for (DraftTable& child : state_.builder.tables()) {
            for (DraftForeignKey& key : child.foreignKeys) {
                if (sameName(key.table.name, table_.name.name) &&
                    state_.builder.findTable(key.table, child.name.schema) == &table_)
                    update(key.references);
            }
        }
        state_.about(table_).renames.emplace_back(old, name);
    }

    void enforce(const sql::Token& name, bool enforced) {
        for (DraftForeignKey& key : table_.foreignKeys) {
            if (name.is("all") || sameName(key.name, name.value()))
                key.enforced = enforced;
        }
    }

    void changeSetting(Cursor& cursor) {
        const Cursor start = cursor;
        if (cursor.accept("attach partition")) {
            if (const DraftTable* child = state_.findOrNote(cursor.tableName(), start); child && child != &table_)
                state_.about(*child).partitionOf = &table_;
        } else if (cursor.accept("detach partition")) {
            if (const DraftTable* child = state_.find(cursor.tableName()))
                state_.about(*child).partitionOf = nullptr;
        } else if (cursor.accept("set schema")) {
            state_.builder.renameTable(table_, {table_.name.name, cursor.name()});
        } else if (cursor.acceptAny({"nocheck constraint", "disable constraint"})) {
            enforce(cursor.peek(), false);
        } else if (cursor.acceptAny({"check constraint", "enable constraint", "validate constraint"})) {
            enforce(cursor.peek(), true);
        } else if (cursor.accept("comment")) {
            cursor.accept('=');
            table_.comment = cursor.take().value();
        } else if (cursor.accept("convert to")) {
            const std::string collation = collationAmong(state_, cursor);
            for (Column& each : table_.columns)
                setCollation(each, collation, state_.dialect());
        } else if (cursor.accept("partition by")) {
            cursor.skipTo({"("});
            cursor.skip();
            table_.partitioning = cursor.textSince(start);
        } else if (!cursor.acceptAny({"owner",   "enable",    "disable",    "set",      "reset",          "cluster",
                                      "replica", "force",     "no",         "inherit",  "auto_increment", "engine",
                                      "default", "character", "charset",    "collate",  "row_format",     "algorithm",
                                      "lock",    "logging",   "nologging",  "parallel", "noparallel",     "cache",
                                      "nocache", "compress",  "nocompress", "move",     "rebuild",        "read"})) {
            throw NotUnderstood{"ADD, DROP, ALTER, MODIFY or RENAME"};
        }
    }

    State& state_;
    DraftTable& table_;
    /// SQL Server says ADD or DROP once for a whole list.
    void (Alteration::*continued_)(Cursor&) = nullptr;
};

} // namespace

void alterTable(State& state, Cursor& cursor) {
    const bool optional = cursor.accept("if exists");
    cursor.accept("only");
    const Cursor start = cursor;
    const TableName name = cursor.tableName();
    cursor.accept('*');
    // A dump that cleans up first drops constraints of tables that it has yet to create.
    const bool harmless = optional || cursor.has("drop") || cursor.has("owner to") || cursor.has("keys");
    if (DraftTable* table = harmless ? state.find(name) : state.findOrNote(name, start))
        Alteration(state, *table).run(cursor);
}

} // namespace rowsmith::script
