#include "engine/sql/evaluator.h"
#include "model/collation.h"
#include "model/keywords.h"
#include "model/wording.h"
#include "tests/query/writes.h"
#include "tests/support/answers.h"
#include "tests/support/random_statement.h"

#include <QTest>
#include <fmt/core.h>

#include <algorithm>

using namespace rowsmith;
using namespace rowsmith::testing;

namespace {

constexpr int statementsEach = 25;

/// Reads a statement as a plan may: it takes the uses in any order, and for each the rows that the predicates and
/// links let through, and perhaps some more.
class Fetcher {
public:
    Fetcher(const Database& database, const BoundStatement& statement, const Row& parameters, uint64_t seed)
        : database_(database), statement_(statement), evaluator_(database.schema, statement), dice_(seed) {
        evaluator_.setParameters(parameters);
        operands_ = evaluator_.operands();
    }

    int spared() const { return spared_; }

    /// `given` holds the rows of a use that comes first.
    std::vector<Row> answer(std::map<int, std::vector<Row>> given = {}) {
        fetched_ = std::move(given);
        const bool generous = dice_.oneIn(3);
        while (fetched_.size() < statement_.uses.size()) {
            const int use = dice_.below(statement_.uses.size());
            if (fetched_.contains(use))
                continue;
            std::vector<Row> rows;
            for (const Row& row : database_.rows[statement_.uses[use].table]) {
                if ((passes(use, row) && linked(use, row)) || (generous && dice_.oneIn(3)))
                    rows.push_back(row);
                else
                    ++spared_;
            }
            fetched_[use] = std::move(rows);
        }
        evaluator_.clear();
        for (auto& [use, rows] : fetched_) {
            std::ranges::rotate(rows, rows.begin() + dice_.below(rows.size() + 1));
            for (const Row& row : rows)
                evaluator_.add(use, row);
        }
        return evaluator_.result();
    }

    /// Feeds a driver in order, a run of ties at a time, until there are enough rows. Gives nothing if no driver
    /// holds the start of the order.
    std::optional<std::vector<Row>> earlyAnswer() {
        const EarlyStop& stop = *statement_.earlyStop;
        if (stop.order.empty() || std::ranges::count(stop.drivers, stop.order[0].column.use) == 0)
            return std::nullopt;
        const int driver = stop.order[0].column.use;
        std::vector<Row> rows = database_.rows[statement_.uses[driver].table];
        const auto before = [&](const Row& one, const Row& other) {
            for (size_t i = 0; i < stop.order.size() && stop.order[i].column.use == driver; ++i) {
                const auto& [at, descending, nullsFirst] = stop.order[i];
                const Column& column = columnOf(driver, at.column);
                if (isNull(one[at.column]) != isNull(other[at.column]))
                    return isNull(one[at.column]) == nullsFirst;
                if (const auto order = compareValues(one[at.column], other[at.column], column.type, column.collation);
                    order != 0)
                    return (order < 0) != descending;
            }
            return false;
        };
        std::ranges::sort(rows, before);
        for (auto end = rows.begin();; end = std::upper_bound(end, rows.end(), *end, before)) {
            std::vector<Row> found = answer({{driver, {rows.begin(), end}}});
            const bool enough =
                std::ssize(found) >= std::get<int64_t>(operands_[stop.rows]) && !(stop.extreme && isNull(found[0][0]));
            if (enough || end == rows.end())
                return found;
        }
    }

private:
    const Column& columnOf(int use, int column) const {
        return database_.schema.tables[statement_.uses[use].table].column(column);
    }

    bool passes(int use, const Row& row, const Predicate& predicate) const {
        using enum Comparison;
        const Column& column = columnOf(use, predicate.column);
        const Value& value = row[predicate.column];
        if (isNull(value) || predicate.operands.empty())
            return isNull(value) == (predicate.comparison == IsNull) && predicate.operands.empty();
        return std::ranges::any_of(predicate.operands, [&](int index) {
            const auto operand = fitValue(operands_[index], column.type);
            if (!operand || isNull(*operand))
                return !operand && predicate.comparison != Equal;
            if (predicate.comparison == StartsWith)
                return foldText(displayText(value), column.collation)
                    .starts_with(foldText(displayText(*operand), column.collation));
            if (predicate.comparison == Contains)
                return std::ranges::all_of(keywordsOf(displayText(*operand)), [&](const std::string& keyword) {
                    return looseText(displayText(value)).find(keyword) != std::string::npos;
                });
            const auto order = compareValues(value, *operand, column.type, column.collation);
            return std::array{order == 0, order != 0, (order < 0), order <= 0, (order > 0), order >= 0}.at(
                size_t(predicate.comparison));
        });
    }

    bool passes(int use, const Row& row) const {
        const auto all = [&](const std::vector<Predicate>& predicates) {
            return std::ranges::all_of(predicates, [&](const Predicate& each) { return passes(use, row, each); });
        };
        const TableUse& table = statement_.uses[use];
        return all(table.predicates) && (table.alternatives.empty() || std::ranges::any_of(table.alternatives, all));
    }

    bool linked(int use, const Row& row) {
        return std::ranges::all_of(statement_.links, [&](const Link& link) {
            const auto matches = [&](const Row& other) {
                for (size_t i = 0; i < link.toColumns.size(); ++i) {
                    const Column& column = columnOf(use, link.toColumns[i]);
                    const auto value = fitValue(other[link.fromColumns[i]], column.type);
                    if (!value || isNull(*value) ||
                        compareValues(row[link.toColumns[i]], *value, column.type, column.collation) != 0)
                        return false;
                }
                return true;
            };
            return link.to != use || !fetched_.contains(link.from) || std::ranges::any_of(fetched_[link.from], matches);
        });
    }

    const Database& database_;
    const BoundStatement& statement_;
    Evaluator evaluator_;
    Dice dice_;
    Row operands_;
    std::map<int, std::vector<Row>> fetched_;
    int spared_ = 0;
};

void expectSame(const std::string& got, const std::string& wanted) {
    if (got != wanted)
        throw std::runtime_error(fmt::format("got:\n{}\nwanted:\n{}", got, wanted));
}

/// Binds the statement for `check`. If that throws, the test fails and shows all that is needed to repeat it.
void attempt(const Database& database, const RandomStatement& statement,
             const std::function<void(const BoundStatement&, const Row&)>& check) {
    BoundStatement bound;
    try {
        bound = bindStatement(database.schema, statement.sql);
        check(bound, statement.parametersFor(bound));
    } catch (const std::exception& error) {
        fmt::print("{}\n{};\n-- {}\n{}\n", scriptOf(database), statement.plainSql, bound.sql, error.what());
        QFAIL(statement.sql.c_str());
    }
}

} // namespace

class SoundnessTest : public QObject {
    Q_OBJECT

private slots:
    void readsMatchPlainSqlite() {
        int filled = 0;
        for (int seed = 0; seed < databaseCount(40); ++seed) {
            const Database database = randomDatabase(seed);
            SqliteOracle oracle(database);
            for (int i = 0; i < statementsEach; ++i) {
                const RandomStatement read = randomRead(database, seed * statementsEach + i, i % 3);
                attempt(database, read, [&](const BoundStatement& bound, const Row& parameters) {
                    const std::vector<Row> rows = answerOn(database, bound, parameters);
                    expectSame(answerText(rows, bound.results, read.ordered),
                               answerText(oracle.run(read.plainSql), bound.results, read.ordered));
                    filled += rows.empty() ? 0 : 1;
                });
            }
        }
        QVERIFY(filled > databaseCount(40) * statementsEach / 2);
    }

    void writesMatchPlainSqlite() {
        int changed = 0;
        for (int seed = 0; seed < databaseCount(20); ++seed) {
            const Database database = randomDatabase(seed);
            SqliteOracle oracle(withoutKeys(database));
            for (int i = 0; i < statementsEach; ++i) {
                const RandomStatement write = randomWrite(database, seed * statementsEach + i);
                attempt(database, write, [&](const BoundStatement& bound, const Row& parameters) {
                    const Table& table = database.schema.tables[bound.write->table];
                    const std::vector<Row> changes = answerOn(database, bound, parameters);
                    oracle.run("BEGIN");
                    oracle.run(write.plainSql);
                    const std::string wanted = tableText(oracle.run("SELECT * FROM " + table.name), table);
                    oracle.run("ROLLBACK");
                    expectSame(tableText(applied(database, bound, changes), table), wanted);
                    changed += changes.empty() ? 0 : 1;
                });
            }
        }
        QVERIFY(changed > databaseCount(20) * statementsEach / 2);
    }

    void sparedRowsChangeNoAnswer() {
        int spared = 0;
        int stoppedEarly = 0;
        for (int seed = 0; seed < databaseCount(60); ++seed) {
            const std::array dialects{Dialect::Sqlite, Dialect::PostgreSql, Dialect::MySql};
            const Database database =
                randomDatabase(seed, {.dialect = dialects.at(seed % 3), .tables = 2 + seed / 3 % 3});
            for (int i = 0; i < statementsEach; ++i) {
                const uint64_t number = seed * statementsEach + i;
                const RandomStatement statement =
                    i < 3 ? randomWrite(database, number) : randomRead(database, number, i % 3);
                attempt(database, statement, [&](const BoundStatement& bound, const Row& parameters) {
                    const auto text = [&](const std::vector<Row>& rows) {
                        return answerText(rows, bound.results, statement.ordered);
                    };
                    const std::string wanted = text(answerOn(database, bound, parameters));
                    Fetcher fetcher(database, bound, parameters, number);
                    for (int order = 0; order < 3; ++order)
                        expectSame(text(fetcher.answer()), wanted);
                    spared += fetcher.spared() > 0 ? 1 : 0;
                    if (const auto early = bound.earlyStop ? fetcher.earlyAnswer() : std::nullopt) {
                        expectSame(text(*early), wanted);
                        ++stoppedEarly;
                    }
                });
            }
        }
        QVERIFY(spared > databaseCount(60) * statementsEach / 2);
        QVERIFY(stoppedEarly > databaseCount(60));
    }
};

QTEST_GUILESS_MAIN(SoundnessTest)
#include "soundness_test.moc"
