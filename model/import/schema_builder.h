#pragma once

#include "model/import/import.h"

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace rowsmith {

constexpr size_t mostTables = 100'000;
constexpr size_t mostColumns = 4096; ///< In one table.

struct TableName {
    std::string name;
    std::string schema; ///< Empty if the source gave none.

    std::string text() const { return schema.empty() ? name : schema + "." + name; }
};

/// Whether it is empty, or one that an unqualified name means: public, dbo or main.
bool isDefaultSchema(std::string_view schema);

struct DraftForeignKey {
    std::string name;
    std::vector<std::string> columns; ///< Empty for a line in a diagram that names no columns.
    TableName table;
    std::vector<std::string> references; ///< Empty for the primary key.
    ReferentialAction onDelete = ReferentialAction::NoAction;
    ReferentialAction onUpdate = ReferentialAction::NoAction;
    bool enforced = true;
    bool manyToMany = false;
    int line = 0;
};

struct DraftIndex {
    std::string name;
    std::vector<std::string> columns;
    bool unique = false;
    std::string definition;
    int line = 0;
};

/// A table whose keys still name their columns and tables.
struct DraftTable {
    TableName name; ///< Change it only with SchemaBuilder::renameTable.
    int line = 0;
    std::vector<Column> columns;
    std::vector<std::string> primaryKey;
    std::string primaryKeyName;
    std::vector<DraftForeignKey> foreignKeys;
    std::vector<DraftIndex> indexes;
    std::vector<Check> checks;
    std::string partitioning;
    std::string comment;
    std::optional<double> rows;
    std::optional<Position> position;
    size_t id = 0; ///< How many tables were added before it.
    bool dropped = false;

    /// Prefers the exact spelling to one in another letter case.
    Column* findColumn(std::string_view columnName);
};

/// Collects what an importer reads, by name and in any order. A `line` is 0 where the source has no lines.
class SchemaBuilder {
public:
    explicit SchemaBuilder(Dialect dialect = Dialect::Generic);

    Dialect dialect() const { return schema_.dialect; }

    /// Always a new table. The reference stays valid as long as the builder. Throws InputError beyond `mostTables`.
    DraftTable& addTable(TableName name, int line = 0);
    /// The table with this name and schema, in any letter case, which is added if there is none.
    DraftTable& table(const TableName& name, int line = 0);
    /// The best match: the exact spelling before another letter case, and where either side has no schema,
    /// `nearSchema` and then the default schema before any other.
    DraftTable* findTable(const TableName& name, std::string_view nearSchema = {});
    void renameTable(DraftTable& table, TableName name);
    void dropTable(DraftTable& table);
    std::deque<DraftTable>& tables() { return tables_; }

    /// For a table that may not have been added yet.
    void addForeignKey(TableName table, DraftForeignKey key);
    void addObject(SourceObject object);
    /// Notes what was not understood.
    void skip(int line, std::string reason);

    /// Resolves names, makes table names unique, makes primary keys NOT NULL where the dialect does, and lists in
    /// Schema::skipped what cannot be resolved. Tables keep their order. Call it once.
    Imported finish();
    /// After finish: the table's position in the Schema, or nothing if it was dropped.
    std::optional<int> positionOf(size_t draftId) const;

private:
    void nameTables();
    void resolveKeys(const DraftTable& draft, Table& table);
    void resolveForeignKey(const DraftTable& draft, const DraftForeignKey& key);

    Schema schema_;
    std::deque<DraftTable> tables_;
    std::unordered_map<std::string, std::vector<DraftTable*>> byLowerName_;
    std::vector<std::pair<TableName, DraftForeignKey>> looseKeys_;
    std::vector<std::optional<int>> positions_;
};

/// Adds to Schema::skipped, which is kept to a length that people can read.
void addSkipped(Schema& schema, int line, std::string reason);

} // namespace rowsmith
