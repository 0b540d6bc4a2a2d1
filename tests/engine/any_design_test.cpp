#include "engine/remote/outside_servers.h"
#include "engine/run/executor.h"
#include "engine/run/row_filter.h"
#include "engine/verify/verify.h"
#include "model/file/design_json.h"
#include "rules/patterns/strategies.h"
#include "tests/support/answers.h"
#include "tests/support/random_design.h"
#include "tests/support/random_statement.h"

#include <QTest>
#include <fmt/core.h>

using namespace rowsmith;
using namespace rowsmith::testing;

namespace {

/// A random database with a random workload, stored under a random design or a strategy's.
struct Trial {
    explicit Trial(uint64_t seed, Dialect dialect = Dialect::Sqlite)
        : seed(seed), database(randomDatabase(seed, {.dialect = dialect})) {
        Workload workload;
        for (uint64_t i = 0; i < 24; ++i) {
            statements.push_back(i % 3 == 2 ? randomWrite(database, seed * 100 + i)
                                            : randomRead(database, seed * 100 + i, i % 3 == 0 ? 0 : 1));
            workload.statements.push_back({fmt::format("s{}", i), statements.back().sql});
        }
        // Large declared sizes make the planner prefer keys and indexes, as it does in production.
        Dice dice(seed);
        Schema schema = database.schema;
        for (Table& table : schema.tables)
            table.rows = dice.pick(std::array{10.0, 1e4, 1e6, 1e7});
        Project project{.schema = std::move(schema), .workload = std::move(workload)};
        // So that plans search wherever they can.
        if (dice.oneIn(2))
            project.hardware.searchMs = project.hardware.searchHitMs = 0;
        const auto scenario = prepareScenario(project);
        Design design =
            seed % 8 < 3 ? designBy(static_cast<Strategy>(seed % 8), scenario) : randomDesign(project.schema, seed);
        if (seed % 5 >= 2)
            addRandomOutside(design, project.schema, seed);
        analysis = analyse(scenario, std::move(design));
        store.emplace(std::make_shared<const Sample>(project.schema, database.rows), 3);
        if (const std::string solr = qEnvironmentVariable("ROWSMITH_TEST_SOLR").toStdString(); !solr.empty())
            useServers(*store, {parseSolrUrl(solr)}, {});
    }

    std::string context(const std::string& fault) const {
        const QByteArray design = QByteArray::fromStdString(designText(*analysis.design)).simplified();
        return fmt::format("seed {}: {}\n{}\n{}", seed, fault, design.constData(), scriptOf(database));
    }

    uint64_t seed;
    Database database;
    std::vector<RandomStatement> statements;
    Analysis analysis;
    std::optional<SampleStore> store;
};

/// How the statement differs between the design and plain SQLite, or nothing.
std::string differenceFromSqlite(Trial& trial, SqliteOracle& oracle, size_t index) {
    const RandomStatement& statement = trial.statements[index];
    const Plan& plan = trial.analysis.plans[index];
    if (!plan.error.empty())
        return plan.error;
    // Which of the selected rows gets which id is not fixed.
    if (plan.write && plan.statement->write->insertedRows == 0 && !plan.write->generatedColumns.empty() &&
        !trial.database.schema.tables[plan.statement->write->table].hasSurrogate())
        return {};
    // SQLite numbers a new row after the highest that is left, and not after the highest that there ever was.
    for (const TableColumn sequence : trial.analysis.scenario->hints.sequences) {
        const Table& table = trial.database.schema.tables[sequence.table];
        const std::string highest =
            table.hasSurrogate() ? std::to_string(1000 * (index + 1)) : "coalesce(max(rowid), 0)";
        trial.store->setSequence(
            sequence, std::get<int64_t>(
                          oracle.run(fmt::format("SELECT {}, count(*) FROM {}", highest, table.name)).front().front()));
    }
    std::vector<Row> expected;
    try {
        expected = oracle.run(statement.plainSql);
    } catch (const InputError&) {
        return {};
    }
    EngineBackend backend = trial.store->backend();
    const auto textOf = [&](const std::vector<Row>& rows) {
        return answerText(rows, plan.statement->results, statement.ordered);
    };
    const Outcome outcome = execute(trial.analysis, plan, statement.parametersFor(*plan.statement), backend);
    if (!plan.write)
        return textOf(outcome.rows) == textOf(expected)
                   ? ""
                   : fmt::format("got\n{}\nwanted\n{}", textOf(outcome.rows), textOf(expected));
    for (const Table& table : trial.database.schema.tables) {
        const std::string all = "SELECT * FROM " + table.name;
        const Plan read = planStatement(trial.analysis, prepareStatement(trial.analysis.schema(), all));
        const std::string stored = tableText(execute(trial.analysis, read, {}, backend).rows, table);
        if (const std::string wanted = tableText(oracle.run(all), table); stored != wanted)
            return fmt::format("{} holds\n{}\nand not\n{}", table.name, stored, wanted);
    }
    return {};
}

/// ROWSMITH_SEEDS=FIRST-LAST runs other seeds than the usual ones.
std::pair<uint64_t, uint64_t> seeds(uint64_t usual) {
    const QStringList range = qEnvironmentVariable("ROWSMITH_SEEDS").split('-');
    return range.size() == 2 ? std::pair<uint64_t, uint64_t>(range[0].toULongLong(), range[1].toULongLong())
                             : std::pair<uint64_t, uint64_t>(1, usual);
}

} // namespace

class AnyDesignTest : public QObject {
    Q_OBJECT

    /// Goes on to the next seed, so that one run shows them all.
    static void fail(const std::string& message) { QTest::qFail(message.c_str(), __FILE__, __LINE__); }

private slots:
    void readsAndWritesMatchSqlite() {
        for (auto [seed, last] = seeds(200); seed <= last; ++seed) {
            Trial trial(seed);
            for (const DesignProblem& problem : trial.analysis.layout.problems)
                fail(trial.context(problem.message));
            trial.store->loadAll(trial.analysis);
            SqliteOracle oracle(trial.database);
            for (size_t i = 0; i < trial.statements.size(); ++i) {
                std::string fault;
                try {
                    fault = differenceFromSqlite(trial, oracle, i);
                } catch (const std::exception& error) {
                    fault = error.what();
                }
                if (!fault.empty()) {
                    fail(trial.context(trial.statements[i].plainSql + '\n' + fault));
                    break;
                }
            }
        }
    }

    void nullPassesNoRowButAMisfitIsLeftToSqlite() {
        const Table table{.columns = {{.name = "n", .type = {TypeKind::BigInt}}}};
        const auto passes = [&](Comparison comparison, const Value& operand) {
            const TableUse use{.predicates = {Predicate{0, comparison, {0}}}};
            return RowFilter(table, use, {&operand, 1}, {0}).passes(Row{Value(int64_t{7})});
        };
        for (const Comparison comparison : {Comparison::NotEqual, Comparison::Greater, Comparison::Contains})
            QVERIFY(!passes(comparison, Value{}));
        QVERIFY(passes(Comparison::Greater, 1.5));
        QVERIFY(!passes(Comparison::Equal, 1.5));
    }

    void verifyFindsNoDifference() {
        // This one updates, without reading it first, a row whose parent does not exist.
        std::vector<uint64_t> all{2206};
        for (auto [seed, last] = seeds(90); seed <= last; ++seed)
            all.push_back(seed);
        for (const uint64_t seed : all) {
            Trial trial(seed, std::array{Dialect::Sqlite, Dialect::PostgreSql, Dialect::MySql}[seed % 3]);
            const Verification verification = verifyDesign(trial.analysis, *trial.store, {.runs = 3, .seed = seed});
            for (const auto& [subject, message] : verification.differences) {
                const auto& statements = trial.analysis.scenario->workload->statements;
                const auto statement = std::ranges::find(statements, subject, &Statement::name);
                fail(trial.context((statement == statements.end() ? subject : statement->sql) + '\n' + message));
            }
            if (verification.differences.empty())
                QCOMPARE(verification.trials.size(), trial.statements.size());
        }
    }
};

QTEST_GUILESS_MAIN(AnyDesignTest)
#include "any_design_test.moc"
