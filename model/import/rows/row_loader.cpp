#include "model/import/rows/row_loader.h"

#include "model/facts.h"
#include "model/import/rows/fitting.h"
#include "model/import/rows/key_checks.h"
#include "model/import/schema_builder.h"
#include "model/import/source_types.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>

namespace rowsmith {
namespace {

std::string placeOf(int line) {
    return line > 0 ? fmt::format("The data, line {}", line) : "The data";
}

/// Keys nearly always hold, so the rows are measured meanwhile, and again only if one does not.
void checkAndMeasure(Schema& schema, const std::filesystem::path& file, std::span<const PrimaryKeyState> keys,
                     const Progress& progress) {
    const std::vector<Table> declared = schema.tables;
    Schema measured = schema;
    auto checking =
        std::async(std::launch::async, [&] { checkKeys(schema, RowFile(file, schema), keys, {progress.stop}); });
    measureFacts(measured, RowFile(file, measured), progress);
    checking.get();
    if (schema.tables == declared)
        schema.tables = std::move(measured.tables);
    else
        measureFacts(schema, RowFile(file, schema), progress);
}

} // namespace

RowLoader::RowLoader(Schema& schema, const std::filesystem::path& file, Fit fit)
    : schema_(schema), strict_(fit == Fit::Strict), writer_(file, schema) {
    for (const Table& table : schema.tables) {
        TableState& state = tables_.emplace_back();
        state.wanted = !table.columns.empty();
        for (const Column& column : table.columns) {
            state.columns.push_back(
                {.filled = strict_,
                 .untyped = schema.dialect == Dialect::Sqlite && !sourceType(column.sourceType, Dialect::Sqlite)});
        }
    }
}

bool RowLoader::load(Schema& schema, const std::filesystem::path& file, const Fill& fill, const Progress& progress,
                     Fit fit) {
    RowLoader loader(schema, file, fit);
    do {
        fill(loader);
    } while (loader.startOver());
    loader.writeNotes();
    if (std::ranges::all_of(loader.tables_, [](const TableState& table) { return table.stored == 0; }))
        return false;
    const std::filesystem::path written = loader.writer_.finish();
    std::vector<PrimaryKeyState> keys;
    keys.reserve(loader.tables_.size());
    for (const TableState& table : loader.tables_)
        keys.push_back(table.keyHasNull   ? PrimaryKeyState::HasNull
                       : table.keyAscends ? PrimaryKeyState::Unique
                                          : PrimaryKeyState::Unknown);
    if (loader.strict_)
        checkKeys(schema, RowFile(written, schema), keys, progress);
    else
        checkAndMeasure(schema, written, keys, progress);
    progress.check();
    loader.writer_.commit();
    return true;
}

void RowLoader::add(int table, Row& row, int line, const Respell& respell) {
    TableState& state = tables_[table];
    if (!state.wanted)
        return;
    std::vector<Column>& columns = schema_.tables[table].columns;
    for (int i = 0; i < std::ssize(columns); ++i) {
        if (!isNull(row[i])) {
            fit(table, i, row[i], line, respell);
        } else if (!columns[i].nullable) {
            refuseIfStrict(line, fmt::format("{}.{} is NOT NULL, but a row has no value for it",
                                             schema_.tables[table].name, columns[i].name));
            columns[i].nullable = true;
            note(line, fmt::format("{}.{} is NOT NULL, but a row has no value for it, so it is now nullable",
                                   schema_.tables[table].name, columns[i].name));
        }
    }
    if (state.stale)
        return;
    followKey(table, row);
    ++state.stored;
    writer_.add(table, row);
}

void RowLoader::fit(int table, int column, Value& value, int line, const Respell& respell) {
    ColumnState& state = tables_[table].columns[column];
    Column& declared = schema_.tables[table].columns[column];
    if (state.untyped && !state.filled)
        declared.type = {ownKind(value)};
    // To SQLite, the text '007' in a column with no type is not the number 7.
    const bool keepsText = state.untyped && declared.type.isNumber() && std::holds_alternative<std::string>(value);
    if (keepsText || !fitInPlace(value, declared.type)) {
        const auto* text = std::get_if<std::string>(&value);
        if (auto respelled = text && respell ? respell(*text, declared) : std::nullopt)
            value = std::move(*respelled);
        if (keepsText || !fitInPlace(value, declared.type))
            widen(table, column, value, line);
        fitInPlace(value, declared.type);
    }
    state.filled = true;
}

void RowLoader::widen(int table, int column, const Value& value, int line) {
    ColumnState& state = tables_[table].columns[column];
    Type& type = schema_.tables[table].columns[column].type;
    const Type old = type;
    refuseIfStrict(line, fmt::format("a value of {}.{} does not fit {}", schema_.tables[table].name,
                                     schema_.tables[table].columns[column].name, typeName(old)));
    // SQLite keeps a value as it comes, such as a Unix time in a DATETIME column.
    const bool asItComes = schema_.dialect == Dialect::Sqlite &&
                           (state.untyped ? std::holds_alternative<std::string>(value)
                                          : !state.filled && type.isTemporal() && ownKind(value) != TypeKind::Text);
    type = asItComes ? Type{ownKind(value)} : widerType(type, value);
    if (!state.declared && !state.untyped) {
        state.declared = old;
        state.widenedAt = line;
    }
    const bool sameForm =
        (old.isInteger() && type.isInteger()) || (old.kind == TypeKind::Text && type.kind == old.kind);
    tables_[table].stale |= state.filled && !sameForm;
}

void RowLoader::followKey(int table, const Row& row) {
    TableState& state = tables_[table];
    const std::vector<int>& key = schema_.tables[table].primaryKey;
    state.lastKey.resize(key.size());
    bool greater = state.stored == 0;
    for (size_t i = 0; i < key.size(); ++i) {
        const auto* integer = std::get_if<int64_t>(&row[key[i]]);
        state.keyHasNull |= isNull(row[key[i]]);
        state.keyAscends &= integer && (greater || *integer >= state.lastKey[i]);
        if (integer) {
            greater |= *integer > state.lastKey[i];
            state.lastKey[i] = *integer;
        }
    }
    state.keyAscends &= greater;
}

void RowLoader::leaveOut(int table, int line, const std::string& cause) {
    refuseIfStrict(line, fmt::format("a row of {} cannot be read: {}", schema_.tables[table].name, cause));
    if (tables_[table].leftOut++ == 0)
        tables_[table].firstLeftOut = {line, cause};
}

void RowLoader::note(int line, const std::string& reason) {
    if (notes_.size() < mostTables)
        notes_.try_emplace(reason, line);
}

void RowLoader::noteLoss(int line, const std::string& reason) {
    if (strict_)
        throw InputError(placeOf(line), reason + ". That will not do for data that is being moved");
    note(line, reason);
}

void RowLoader::refuseIfStrict(int line, const std::string& cause) const {
    if (strict_)
        throw InputError(placeOf(line), cause + ". Mend the data, or import with it so that the schema follows it");
}

bool RowLoader::startOver() {
    bool again = false;
    for (int i = 0; i < std::ssize(tables_); ++i) {
        TableState& table = tables_[i];
        table.wanted = table.stale;
        if (table.stale) {
            writer_.clear(i);
            table = {.columns = std::move(table.columns)};
            again = true;
        }
    }
    return again;
}

void RowLoader::writeNotes() {
    for (size_t i = 0; i < tables_.size(); ++i) {
        const Table& table = schema_.tables[i];
        for (size_t j = 0; j < table.columns.size(); ++j) {
            const ColumnState& state = tables_[i].columns[j];
            if (state.declared) {
                addSkipped(schema_, state.widenedAt,
                           fmt::format("{}.{} is now {}, since {}", table.name, table.columns[j].name,
                                       typeName(table.columns[j].type),
                                       misfitCause(*state.declared, table.columns[j].type)));
            }
        }
        if (const auto& [line, cause] = tables_[i].firstLeftOut; tables_[i].leftOut > 0) {
            addSkipped(schema_, line,
                       fmt::format("{} of {} left out. The first: {}",
                                   counted(static_cast<double>(tables_[i].leftOut), "row"), table.name, cause));
        }
    }
    for (const auto& [reason, line] : notes_)
        addSkipped(schema_, line, reason);
}

} // namespace rowsmith
