#include "model/import/logs/query_log.h"

#include "model/import/logs/formats.h"
#include "model/import/text.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <unordered_set>

namespace rowsmith {
namespace {

using logs::ShapeCount;
using logs::Tally;
using sql::Token;

constexpr size_t mostStatements = 1000;

struct Format {
    std::string_view name;
    Dialect dialect;
    bool (*shownBy)(std::string_view line);
    void (*read)(TextStream& stream, Tally& tally);
};

constexpr std::array formats{
    Format{"PostgreSQL's jsonlog", Dialect::PostgreSql, logs::isPostgresJsonLine, logs::readPostgresJsonLog},
    Format{"PostgreSQL's csvlog", Dialect::PostgreSql, logs::isPostgresCsvLine, logs::readPostgresCsvLog},
    Format{"MySQL's slow log", Dialect::MySql, logs::isMySqlSlowLine, logs::readMySqlSlowLog},
    Format{"MySQL's general log", Dialect::MySql, logs::isMySqlGeneralLine, logs::readMySqlGeneralLog},
    Format{"PostgreSQL's log", Dialect::PostgreSql, logs::isPostgresLine, logs::readPostgresLog},
    Format{"pg_stat_statements", Dialect::PostgreSql, logs::isStatementStatisticsHeader, logs::readStatementStatistics},
};

const Format& recognise(const TextStream& stream) {
    TextStream head({.text = stream.rest()});
    while (const auto line = head.readLine()) {
        for (const Format& format : formats) {
            if (format.shownBy(*line))
                return format;
        }
    }
    throw InputError(stream.input().name(),
                     "this is not a log that can be read: PostgreSQL's stderr, csvlog or jsonlog in English, "
                     "pg_stat_statements as CSV with a header, or MySQL's slow or general log");
}

/// What a shape's words say of it.
struct Reading {
    std::string name;
    std::string_view noise; ///< Why it is set aside; empty if it is kept.
};

class ShapeReader {
public:
    ShapeReader(const Schema& schema, Dialect dialect) : dialect_(dialect) {
        for (const Table& table : schema.tables)
            tables_.insert(
                asciiLower(table.schemaName.empty() ? table.name : table.name.substr(table.name.rfind('.') + 1)));
    }

    Reading read(const std::string& sql) const {
        const std::vector<Token> tokens = sql::tokenize(sql, {dialect_});
        std::string table;
        std::string column;
        bool named = false;
        bool filtered = false;
        for (size_t i = 1; i < tokens.size(); ++i) {
            const std::string word = tokens[i].isName() ? asciiLower(tokens[i].value()) : "";
            const bool qualifies = i + 1 < tokens.size() && tokens[i + 1].is('.');
            const bool source =
                tokens[i - 1].isOneOf({"from", "join", "into", "update"}) && !word.empty() && word != "dual";
            if (source && !tables_.contains(word) && (word.starts_with("pg_") || (qualifies && isCatalog(word))))
                return {.noise = "on the server's own catalog"};
            named |= source;
            const bool placed = source || tokens[i - 1].isOneOf({".", ",", "only", "ignore", "("});
            if (table.empty() && named && !qualifies &&
                (tables_.empty() ? !word.empty() : placed && tables_.contains(word)))
                table = word;
            filtered |= word == "where";
            if (filtered && column.empty() && tokens[i - 1].isName() &&
                tokens[i].isOneOf({"=", "in", "<", ">", "<=", ">=", "like", "between"}))
                column = asciiLower(tokens[i - 1].value());
        }
        if (table.empty())
            return {.noise = named ? "on tables that the schema does not have" : "on no table"};
        const std::string verb = tokens[0].isOneOf({"with", "("}) ? "select" : asciiLower(tokens[0].text);
        std::string name = verb + "_" + table + (column.empty() ? "" : "_by_" + column);
        std::ranges::replace(name, ' ', '_');
        return {std::move(name)};
    }

private:
    static bool isCatalog(std::string_view name) {
        return name == "information_schema" || name == "performance_schema" || name == "mysql" || name == "sys";
    }

    Dialect dialect_;
    std::unordered_set<std::string> tables_;
};

double meanMs(const ShapeCount& shape) {
    return shape.timedCalls > 0 ? shape.totalMs / shape.timedCalls : 0;
}

/// Positions in the tally, by the time that each shape took in all, and then by its calls.
std::vector<int> heaviestFirst(const std::vector<ShapeCount>& shapes) {
    std::vector<int> order(shapes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&](int i) { return std::pair(meanMs(shapes[i]) * shapes[i].calls, shapes[i].calls); });
    return order;
}

/// A statement belongs to the commonest transaction that it was seen in with another, if that one writes.
void assignTransactions(const Tally& tally, const std::map<int, Statement*>& statements) {
    std::vector<std::pair<std::vector<int>, double>> seen(tally.transactions().begin(), tally.transactions().end());
    std::ranges::stable_sort(seen, std::greater(), [](const auto& each) { return each.second; });
    int number = 0;
    for (auto& transaction : seen) {
        std::vector<int>& shapes = transaction.first;
        std::erase_if(shapes, [&](int shape) {
            return !statements.contains(shape) || !statements.at(shape)->transaction.empty();
        });
        if (shapes.size() < 2 || std::ranges::none_of(shapes, [&](int shape) { return tally.shapes()[shape].writes; }))
            continue;
        ++number;
        for (const int shape : shapes)
            statements.at(shape)->transaction = fmt::format("transaction_{}", number);
    }
}

double spanOf(const Tally& tally, const Format& format, const std::string& place, std::vector<std::string>& notes) {
    const auto seconds = tally.seconds();
    if (!seconds && !tally.shapes().empty()) {
        throw SpanNeeded(
            place,
            fmt::format("{} has no times here, so give the time that it covers, such as 90min or 7d (--log-span)",
                        format.name));
    }
    if (seconds && *seconds < 1)
        notes.emplace_back("The log covers less than a second, so its rates are for one second.");
    return std::max(seconds.value_or(1), 1.0);
}

} // namespace

QueryLog readQueryLog(const Input& log, const Schema& schema, std::optional<double> seconds, const Progress& progress) {
    if (seconds && !(*seconds > 0))
        throw InputError("The time that a log covers must be more than 0");
    TextStream stream(log, progress, "Reading the log");
    const Format& format = recognise(stream);
    Tally tally(format.dialect);
    format.read(stream, tally);

    QueryLog result;
    result.seconds = seconds ? *seconds : spanOf(tally, format, log.name(), result.notes);
    auto setAside = tally.setAside();
    const ShapeReader reader(schema, format.dialect);
    std::vector<Statement>& statements = result.workload.statements;
    statements.reserve(mostStatements);
    std::map<int, Statement*> byShape;
    std::set<std::string> names;
    for (const int index : heaviestFirst(tally.shapes())) {
        const ShapeCount& shape = tally.shapes()[index];
        const std::string sql = asUtf8(shape.sql);
        const Reading reading = reader.read(sql);
        if (!reading.noise.empty() || statements.size() == mostStatements) {
            setAside[reading.noise.empty() ? "of the lightest shapes" : reading.noise] += shape.calls;
            continue;
        }
        byShape[index] = &statements.emplace_back(
            Statement{.name = freeName(excerpt(reading.name, 100),
                                       [&](const std::string& name) { return !names.insert(name).second; }),
                      .sql = sql,
                      .rate = shape.calls / result.seconds,
                      .sourceMs = shape.timedCalls > 0 ? std::optional(meanMs(shape)) : std::nullopt});
        result.calls.push_back(shape.calls);
    }
    assignTransactions(tally, byShape);
    result.notes.insert(result.notes.begin(),
                        fmt::format("Read {} in {} from {}, over {}.",
                                    counted(std::reduce(result.calls.begin(), result.calls.end()), "execution"),
                                    counted(static_cast<double>(statements.size()), "shape"), format.name,
                                    durationText(result.seconds * 1000)));
    for (const auto& [reason, calls] : setAside)
        result.notes.push_back(fmt::format("Set aside {} {}.", counted(calls, "execution"), reason));
    return result;
}

} // namespace rowsmith
