#include "engine/sql/evaluator.h"

#include "engine/sql/hook.h"
#include "model/decimal.h"
#include "model/sqlite.h"
#include "model/wording.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <chrono>
#include <utility>

namespace rowsmith {
namespace {

using Role = Parameter::Role;

constexpr int stepsBetweenChecks = 20'000;
constexpr int rowsWorthAnIndex = 8;

std::string_view affinityOf(const Type& type) {
    if (type.isInteger() || type.kind == TypeKind::Boolean)
        return "INT";
    return type.kind == TypeKind::Double ? "REAL" : type.kind == TypeKind::Binary ? "BLOB" : "TEXT";
}

/// Before 3.42, SQLite's Bloom filters hash a text by its length, and so lose rows that a collation calls equal.
void avoidBloomFilters(sqlite3* database) {
    constexpr unsigned bloomFilter = 0x00080000;
    if (sqlite3_libversion_number() < 3'042'000)
        sqlite3_test_control(SQLITE_TESTCTRL_OPTIMIZATIONS, database, bloomFilter);
}

/// The value in the form that the SQL expects. It may be finer than the column that it is compared with.
std::optional<Value> fitParameter(const Value& value, const Parameter& parameter, Dialect dialect) {
    const Type& type = parameter.type;
    const auto* text = std::get_if<std::string>(&value);
    if (parameter.role == Role::Limit || parameter.role == Role::Offset) {
        const auto count = isNull(value) ? std::nullopt : fitValue(value, {TypeKind::BigInt});
        return count && std::get<int64_t>(*count) >= 0 ? count : std::nullopt;
    }
    if (isNull(value) || (text && text->empty() && dialect == Dialect::Oracle))
        return Value();
    if (type.isTemporal())
        return text ? query::readTime(*text, type.kind) : std::nullopt;
    if (type.kind == TypeKind::Decimal) {
        const auto number = Decimal::parse(displayText(value));
        return number ? std::optional<Value>(number->text(type.scale)) : std::nullopt;
    }
    const bool keepsWhole =
        type.kind == TypeKind::Double && dialect == Dialect::Sqlite && !std::holds_alternative<double>(value);
    if (type.isInteger() || keepsWhole) {
        if (auto whole = fitValue(value, {TypeKind::BigInt}))
            return whole;
        const bool fractionFits =
            dialect == Dialect::Sqlite || (parameter.role != Role::Other && parameter.role != Role::Added);
        return fractionFits ? fitValue(value, {TypeKind::Double}) : std::nullopt;
    }
    // A parameter whose place gives it no type counts as Text.
    return type.kind == TypeKind::Text && !parameter.column && std::holds_alternative<Blob>(value)
               ? value
               : fitValue(value, type);
}

} // namespace

struct Evaluator::State {
    const Schema& schema;
    const BoundStatement& statement;
    Progress progress;
    hooks::Session session;
    sqlite::Database database;
    Row parameters;
    std::vector<std::optional<sqlite::Query>> inserts;
    std::optional<sqlite::Query> operands;
    std::optional<sqlite::Query> answer;
    std::vector<int64_t> rowCounts;
    std::vector<bool> indexed;

    State(const Schema& schema, const BoundStatement& statement, Progress progress)
        : schema(schema), statement(statement), progress(std::move(progress)), session{&schema},
          parameters(statement.parameters.size()), inserts(statement.uses.size()), rowCounts(statement.uses.size()),
          indexed(statement.uses.size()) {
        hooks::install(database.handle(), session);
        avoidBloomFilters(database.handle());
        if (this->progress.stop.stop_possible())
            sqlite3_progress_handler(database.handle(), stepsBetweenChecks, shouldStop, this);
        // The transaction is never ended: nothing here outlives the connection.
        std::string sql = "PRAGMA temp_store = MEMORY; PRAGMA journal_mode = OFF; PRAGMA secure_delete = OFF; BEGIN;";
        for (size_t i = 0; i < statement.uses.size(); ++i) {
            const TableUse& use = statement.uses[i];
            sql += fmt::format("CREATE TABLE u{} ({}", i, use.columns.empty() ? "unread" : "");
            for (const int column : use.columns)
                sql += fmt::format("{}c{} {}", column == use.columns[0] ? "" : ", ", column,
                                   affinityOf(schema.tables[use.table].column(column).type));
            sql += ");";
        }
        database.execute(sql);
    }

    static int shouldStop(void* state) { return static_cast<State*>(state)->progress.stop.stop_requested() ? 1 : 0; }

    void setClock(std::optional<int64_t> now) {
        using namespace std::chrono;
        session.now = now.value_or(duration_cast<microseconds>(system_clock::now().time_since_epoch()).count());
    }

    sqlite::Query& start(std::optional<sqlite::Query>& query, std::string_view sql) {
        progress.check();
        if (!query)
            query.emplace(database, sql);
        session.random.seed(session.now % std::minstd_rand::modulus);
        session.random.discard(2);
        session.recursionSteps = 0;
        query->start(parameters);
        return *query;
    }

    void indexLargeTables() {
        for (size_t use = 0; use < rowCounts.size(); ++use) {
            const std::vector<std::string>& keys = statement.uses[use].indexKeys;
            if (rowCounts[use] < rowsWorthAnIndex || indexed[use])
                continue;
            for (size_t i = 0; i < keys.size(); ++i)
                database.execute(fmt::format("CREATE INDEX i{0}_{1} ON u{0} ({2})", use, i, keys[i]));
            indexed[use] = true;
        }
    }

    void fitResult(Value& value, const ResultColumn& column) const {
        if (!column.type || isNull(value) ||
            (column.type->kind == TypeKind::Text && std::holds_alternative<std::string>(value)))
            return;
        if (auto fitted = fitValue(value, *column.type))
            value = std::move(*fitted);
        else if (column.type->isInteger() && schema.dialect != Dialect::Sqlite)
            throw InputError(
                fmt::format("The value of {} is out of range for {}.", column.name, typeName(*column.type)));
    }
};

Evaluator::Evaluator(const Schema& schema, const BoundStatement& statement, const Progress& progress)
    : state_(std::make_unique<State>(schema, statement, progress)) {
    state_->setClock({});
}

Evaluator::Evaluator(Evaluator&&) noexcept = default;
Evaluator::~Evaluator() = default;

void Evaluator::setParameters(std::span<const Value> parameters, std::optional<int64_t> now) {
    const std::vector<Parameter>& wanted = state_->statement.parameters;
    if (parameters.size() != wanted.size())
        throw InputError(
            fmt::format("The statement has {}, not {}.", counted(wanted.size(), "parameter"), parameters.size()));
    Row fitted;
    fitted.reserve(wanted.size());
    for (size_t i = 0; i < wanted.size(); ++i) {
        auto value = fitParameter(parameters[i], wanted[i], state_->schema.dialect);
        const bool counts = wanted[i].role == Role::Limit || wanted[i].role == Role::Offset;
        if (!value)
            throw InputError("parameter " + wanted[i].name,
                             fmt::format("'{}' is not a valid {}.", displayText(parameters[i]).substr(0, 60),
                                         counts ? "number of rows" : nameOf(wanted[i].type.kind)));
        fitted.push_back(std::move(*value));
    }
    state_->parameters = std::move(fitted);
    state_->setClock(now);
}

std::vector<Value> Evaluator::operands() {
    const std::vector<Operand>& operands = state_->statement.operands;
    std::vector<Value> values;
    if (operands.empty())
        return values;
    std::string sql;
    for (size_t i = 0; !state_->operands && i < operands.size(); ++i)
        sql += (i == 0 ? "VALUES (" : ", (") + operands[i].sql + ")";
    values.reserve(operands.size());
    for (sqlite::Query& query = state_->start(state_->operands, sql); query.next();)
        values.push_back(query.value(0));
    return values;
}

void Evaluator::add(int use, const Row& row) {
    const std::vector<int>& columns = state_->statement.uses[use].columns;
    std::optional<sqlite::Query>& insert = state_->inserts[use];
    if (!insert) {
        std::string places = "?";
        for (size_t i = 1; i < columns.size(); ++i)
            places += ", ?";
        insert.emplace(state_->database, fmt::format("INSERT INTO u{} VALUES ({})", use, places));
    }
    state_->progress.check();
    insert->start();
    for (size_t i = 0; i < columns.size(); ++i)
        insert->bind(static_cast<int>(i), row[columns[i]]);
    insert->next();
    ++state_->rowCounts[use];
}

void Evaluator::clear() {
    for (size_t use = 0; use < state_->rowCounts.size(); ++use) {
        if (std::exchange(state_->rowCounts[use], 0) > 0)
            state_->database.execute(fmt::format("DELETE FROM u{}", use));
    }
}

std::vector<Row> Evaluator::result() {
    const std::vector<ResultColumn>& columns = state_->statement.results;
    state_->indexLargeTables();
    std::vector<Row> rows;
    for (sqlite::Query& query = state_->start(state_->answer, state_->statement.sql); query.next();) {
        Row& row = rows.emplace_back(query.row());
        for (size_t i = 0; i < columns.size(); ++i)
            state_->fitResult(row[i], columns[i]);
    }
    return rows;
}

} // namespace rowsmith
