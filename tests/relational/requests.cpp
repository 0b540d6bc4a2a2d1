#include "tests/relational/requests.h"

#include "model/collation.h"
#include "model/index_list.h"
#include "model/keywords.h"
#include "model/wording.h"

#include <QString>
#include <fmt/core.h>

#include <numeric>
#include <set>

namespace rowsmith::testing {
namespace {

using enum Comparison;

class Requests {
public:
    Requests(const Database& database, uint64_t seed)
        : dice_(seed), index_(dice_.below(database.rows.size())), table_(database.schema.tables[index_]),
          rows_(database.rows[index_]) {}

    TableRequest make() {
        TableRequest request{index_, table_.identity()};
        for (int column = 0; column < table_.width(); ++column) {
            if (!dice_.oneIn(3))
                addOnce(request.columns, column);
        }
        request.condition.all = tests(dice_.below(3));
        for (int ways = dice_.oneIn(4) ? 2 : 0; ways > 0; --ways)
            request.condition.any.push_back(tests(1 + dice_.below(2)));
        if (dice_.oneIn(2))
            addKeys(request);
        for (int terms = request.keyColumns.empty() ? dice_.below(4) : 0; terms > 0; --terms) {
            const int column = anyColumn();
            if (!table_.column(column).type.isNumber() && !table_.column(column).type.isTemporal())
                continue;
            request.order.push_back({{0, column}, dice_.oneIn(2), dice_.oneIn(2)});
            addOnce(request.columns, column);
        }
        return request;
    }

private:
    int anyColumn() { return dice_.below(table_.columns.size()); }

    Value valueOf(int column, const Row* like = nullptr) {
        Value held = like ? (*like)[column] : rows_.empty() ? Value() : dice_.pick(rows_)[column];
        if (!isNull(held) && !dice_.oneIn(4))
            return held;
        const Type& type = table_.column(column).type;
        return type.scale == 0 ? std::to_string(dice_.below(20)) : randomValue(dice_, table_.column(column), 20);
    }

    std::vector<ValueTest> tests(int count) {
        std::vector<ValueTest> made;
        while (std::ssize(made) < count) {
            const int column = anyColumn();
            const bool text = table_.column(column).type.kind == TypeKind::Text;
            ValueTest test{column, static_cast<Comparison>(dice_.below(10))};
            const QString whole = QString::fromStdString(displayText(valueOf(column)));
            if ((test.comparison == StartsWith || test.comparison == Contains) && !text)
                continue;
            if (test.comparison == StartsWith) {
                test.values = {foldText(whole.left(dice_.below(4)).toStdString(), table_.column(column).collation)};
            } else if (test.comparison == Contains) {
                for (const std::string& keyword : keywordsOf(whole.mid(dice_.below(3), 2).toStdString()))
                    test.values.emplace_back(keyword);
            } else if (test.comparison < StartsWith) {
                for (int n = test.comparison == Equal ? dice_.below(5) : 1; n > 0; --n)
                    test.values.push_back(valueOf(column));
            }
            made.push_back(std::move(test));
        }
        return made;
    }

    void addKeys(TableRequest& request) {
        for (int parts = 1 + dice_.below(3); parts > 0; --parts)
            addOnce(request.keyColumns, anyColumn());
        std::set<std::string> seen;
        for (int keys = dice_.below(8); keys > 0; --keys) {
            const Row* like = rows_.empty() ? nullptr : &dice_.pick(rows_);
            Row key;
            std::string bytes;
            for (const int column : request.keyColumns)
                appendMatchKey(bytes, key.emplace_back(valueOf(column, like)), table_.column(column).collation);
            if (seen.insert(bytes).second)
                request.keys.push_back(std::move(key));
        }
    }

    Dice dice_;
    int index_;
    const Table& table_;
    const std::vector<Row>& rows_;
};

bool passes(const Table& table, const ValueTest& test, const Row& row) {
    const Value& value = row[test.column];
    const Column& column = table.column(test.column);
    if (isNull(value) || test.comparison == IsNull)
        return isNull(value) && test.comparison == IsNull;
    const auto holds = [&](const Value& operand) {
        if (test.comparison == StartsWith)
            return foldText(displayText(value), column.collation).starts_with(displayText(operand));
        if (test.comparison == Contains)
            return looseText(displayText(value)).find(displayText(operand)) != std::string::npos;
        const auto order = compareValues(value, operand, column.type, column.collation);
        return std::array{order == 0, order != 0, order < 0, order <= 0, order > 0, order >= 0}.at(
            static_cast<size_t>(test.comparison));
    };
    return test.comparison == Equal ? std::ranges::any_of(test.values, holds) : std::ranges::all_of(test.values, holds);
}

bool isWanted(const Table& table, const TableRequest& request, const Row& row) {
    const auto all = [&](const std::vector<ValueTest>& tests) {
        return std::ranges::all_of(tests, [&](const ValueTest& test) { return passes(table, test, row); });
    };
    const auto hasKey = [&](const Row& key) {
        std::vector<ValueTest> tests;
        tests.reserve(key.size());
        for (size_t part = 0; part < key.size(); ++part)
            tests.push_back({request.keyColumns[part], Equal, {key[part]}});
        return all(tests);
    };
    return all(request.condition.all) &&
           (request.condition.any.empty() || std::ranges::any_of(request.condition.any, all)) &&
           (request.keyColumns.empty() || std::ranges::any_of(request.keys, hasKey));
}

bool comesBefore(const Table& table, const TableRequest& request, const Row& one, const Row& other) {
    for (const auto& [ref, descending, nullsFirst] : request.order) {
        const auto order = compareValues(one[ref.column], other[ref.column], table.column(ref.column).type, {});
        if (order != 0)
            return (order < 0) == (isNull(one[ref.column]) || isNull(other[ref.column]) ? nullsFirst : !descending);
    }
    return false;
}

/// Without the surrogate, which someone's own database does not keep.
std::string lineOf(const Table& table, const Row& row, const std::vector<int>& kept) {
    std::string line;
    for (int column = 0; column < std::ssize(table.columns); ++column) {
        const Value value = contains(kept, column) ? row[column] : Value();
        line += fmt::format("{}:{}|", value.index(), displayText(value));
    }
    return line;
}

std::string describe(const Table& table, const TableRequest& request) {
    std::string text = fmt::format("{}, {} keys in ({})", table.name, request.keys.size(),
                                   joined(table.columnNames(request.keyColumns)));
    std::vector<std::vector<ValueTest>> groups = request.condition.any;
    groups.insert(groups.begin(), request.condition.all);
    for (const auto& tests : groups) {
        text += ';';
        for (const ValueTest& test : tests) {
            text += fmt::format(" {} test {}", table.column(test.column).name, static_cast<int>(test.comparison));
            for (const Value& value : test.values)
                text += " '" + displayText(value) + "'";
        }
    }
    return text;
}

std::string faultOn(RelationalBackend& backend, const Database& database, const TableRequest& request,
                    int64_t rowsAtOnce, Surplus& surplus) {
    const Table& table = database.schema.tables[request.table];
    Cost cost;
    const std::vector<Row> given = readAll(backend, database.schema, request, cost, rowsAtOnce);
    if (!std::ranges::is_sorted(given, [&](const Row& a, const Row& b) { return comesBefore(table, request, a, b); }))
        return "the order is wrong";
    std::multiset<std::string> lines;
    std::set<Row> identities;
    for (const Row& row : given) {
        lines.insert(lineOf(table, row, wholeTable(database.schema, request.table).columns));
        if (!identities.insert(project(row, table.identity())).second)
            return "a row came twice";
    }
    surplus.given += static_cast<int64_t>(cost.sqlRows);
    for (const bool wanted : {true, false}) {
        for (const Row& row : database.rows[request.table]) {
            if (isWanted(table, request, row) != wanted)
                continue;
            surplus.given -= wanted ? 1 : 0;
            surplus.unwanted += wanted ? 0 : 1;
            if (const auto found = lines.find(lineOf(table, row, request.columns)); found != lines.end())
                lines.erase(found);
            else if (wanted)
                return "it misses " + lineOf(table, row, request.columns);
        }
    }
    return lines.empty() ? "" : "it made up " + *lines.begin();
}

} // namespace

TableRequest wholeTable(const Schema& schema, int table) {
    TableRequest request{table, std::vector<int>(schema.tables[table].width())};
    std::iota(request.columns.begin(), request.columns.end(), 0);
    return request;
}

std::vector<Row> readAll(RelationalBackend& backend, const Schema& schema, const TableRequest& request, Cost& cost,
                         int64_t rowsAtOnce) {
    std::vector<Row> rows;
    const auto cursor = backend.select(schema, request);
    while (cursor->read(rowsAtOnce, [&](Row row) { rows.push_back(std::move(row)); }, cost, {})) {
    }
    return rows;
}

std::string failureOf(const std::function<void()>& work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

std::string faultOnRandomRequests(RelationalBackend& backend, const Database& database, uint64_t seed, int count,
                                  Surplus& surplus) {
    for (int i = 0; i < count; ++i) {
        const TableRequest request = Requests(database, seed * 10'000 + i).make();
        std::string fault;
        try {
            fault = faultOn(backend, database, request, i % 3, surplus);
        } catch (const InputError& error) {
            fault = error.what();
        }
        if (!fault.empty())
            return fmt::format("Seed {}, request {} ({}): {}\n{}", seed, i,
                               describe(database.schema.tables[request.table], request), fault, scriptOf(database));
    }
    return "";
}

} // namespace rowsmith::testing
