#include "engine/load/sample_store.h"
#include "engine/run/executor.h"
#include "model/error.h"
#include "model/wording.h"
#include "tests/query/case_file.h"
#include "tests/query/writes.h"
#include "tests/support/answers.h"
#include "tests/support/random_design.h"
#include "tests/support/random_statement.h"

#include <QProcess>
#include <QRegularExpression>
#include <QTest>
#include <fmt/core.h>

using namespace rowsmith;
using namespace rowsmith::testing;

namespace {

constexpr int notInstalled = 77;
constexpr auto failure = "an error";

/// A statement for the server, and our answer to it.
struct Question {
    std::string sql;
    std::vector<ResultColumn> columns;
    bool ordered = false;
    std::string answer;
    size_t database = 0;
};

/// A database in the engine, under a random design.
class DesignedDatabase {
public:
    DesignedDatabase(const Database& database, uint64_t seed) {
        // Large declared sizes make the planner prefer keys and indexes.
        Schema schema = database.schema;
        for (Table& table : schema.tables)
            table.rows = 1e6;
        const Project project{.schema = std::move(schema)};
        analysis_ = analyse(prepareScenario(project), randomDesign(project.schema, seed));
        store_.emplace(std::make_shared<const Sample>(project.schema, database.rows), 3);
        store_->loadAll(analysis_);
    }

    Plan plan(const std::string& sql) const {
        return planStatement(analysis_, prepareStatement(analysis_.schema(), sql));
    }

    std::vector<Row> run(const Plan& plan, const Row& parameters) {
        EngineBackend backend(store_->store());
        return execute(analysis_, plan, parameters, backend).rows;
    }

private:
    Analysis analysis_;
    std::optional<SampleStore> store_;
};

/// Collects questions, and then puts them all to one fresh server through its own client.
class Interview {
public:
    explicit Interview(Dialect dialect) : mySql_(dialect == Dialect::MySql) {
        script_ = mySql_ ? "SET time_zone = '+00:00';\n" : "SET TIME ZONE 'UTC';\n";
    }

    void useDatabase(const std::string& script) {
        const std::string name = fmt::format("d{}", databases_.size());
        // The cases name the first one "public".
        if (mySql_ || !databases_.empty())
            script_ += fmt::format("CREATE SCHEMA {0}; {1} {0};\n", name, mySql_ ? "USE" : "SET search_path =");
        script_ += script + "\n";
        databases_.push_back(script);
    }

    void read(const Database& database, const RandomStatement& statement, const Row& parameters) {
        Question question{statement.plainSql, {}, statement.ordered, failure};
        try {
            const BoundStatement bound = bindStatement(database.schema, statement.sql);
            question.columns = bound.results;
            const Row values = statement.parameters.empty() ? parameters : statement.parametersFor(bound);
            question.answer = answerText(answerOn(database, bound, values), bound.results, statement.ordered);
        } catch (const InputError&) {
            question.columns.clear();
        }
        ask(std::move(question));
    }

    void read(DesignedDatabase& designed, const RandomStatement& statement) {
        const Plan plan = designed.plan(statement.sql);
        const std::vector<Row> rows = designed.run(plan, statement.parametersFor(*plan.statement));
        const auto& columns = plan.statement->results;
        ask({statement.plainSql, columns, statement.ordered, answerText(rows, columns, statement.ordered)});
    }

    void write(const Database& database, const RandomStatement& statement) {
        const BoundStatement bound = bindStatement(database.schema, statement.sql);
        askForTableAfter(statement, database.schema.tables[bound.write->table],
                         applied(database, bound, answerOn(database, bound, statement.parametersFor(bound))));
    }

    /// The server's tables have no keys, so this asks nothing if the write makes an id, cascades or may break a key.
    bool write(const Database& database, DesignedDatabase& designed, const RandomStatement& statement) {
        const Plan plan = designed.plan(statement.sql);
        if (!plan.write->generatedColumns.empty() || !plan.write->effects.front().cascades.empty() ||
            !plan.write->unguardedKeys.empty())
            return false;
        try {
            designed.run(plan, statement.parametersFor(*plan.statement));
        } catch (const InputError&) {
            return false;
        }
        const Table& table = database.schema.tables[plan.statement->write->table];
        askForTableAfter(statement, table, designed.run(designed.plan("SELECT * FROM " + table.name), {}));
        return true;
    }

    /// The number of answers that differ, which it prints; or nothing if the server is not installed.
    std::optional<int> differences() const {
        QProcess client;
        client.start(ROWSMITH_SOURCE_DIR "/tests/servers/with-server",
                     mySql_ ? QStringList{"mariadb", "mariadb", "--force", "--batch", "--skip-column-names",
                                          "--default-character-set=utf8mb4", "rowsmith"}
                            : QStringList{"postgresql", "psql", "-XqAt", "--field-separator=\t", "--pset=null=NULL"});
        client.write(QByteArray::fromStdString(script_));
        client.closeWriteChannel();
        client.waitForFinished(-1);
        if (client.exitCode() == notInstalled)
            return std::nullopt;
        int wrong = 0;
        auto question = questions_.begin();
        std::vector<QByteArrayList> rows;
        for (const QByteArray& line : client.readAllStandardOutput().split('\n')) {
            if (!line.startsWith("#end")) {
                rows.push_back(line.split('\t'));
                continue;
            }
            const bool failed = !line.endsWith("false") && !line.endsWith("\t0");
            const std::string answer = failed ? failure : textOf(rows, *question);
            if (answer != question->answer) {
                fmt::print("{}\n{};\nours:\n{}\nthe server's:\n{}\n\n", databases_[question->database], question->sql,
                           question->answer, answer);
                ++wrong;
            }
            rows.clear();
            ++question;
        }
        wrong += static_cast<int>(questions_.end() - question);
        if (wrong > 0)
            fmt::print("{}\n", client.readAllStandardError().toStdString());
        return wrong;
    }

private:
    void ask(Question question) {
        script_ += question.sql + (mySql_ ? ";\nSELECT '#end', @@error_count;\n" : ";\n\\echo #end :ERROR\n");
        question.database = databases_.size() - 1;
        questions_.push_back(std::move(question));
    }

    void askForTableAfter(const RandomStatement& write, const Table& table, const std::vector<Row>& ours) {
        Question question{fmt::format("BEGIN; {}; SELECT * FROM {}", write.plainSql, table.name)};
        for (const Column& column : table.columns)
            question.columns.push_back({column.name, column.type});
        question.answer = tableText(ours, table);
        ask(std::move(question));
        script_ += "ROLLBACK;\n";
    }

    Value valueOf(QByteArray cell, const ResultColumn& column) const {
        const std::string text = cell.toStdString();
        if (text == "NULL")
            return {};
        if (column.type && column.type->kind == TypeKind::Binary)
            return Blob{
                (mySql_ ? cell.replace("\\0", QByteArray(1, '\0')) : QByteArray::fromHex(cell.mid(2))).toStdString()};
        return column.type ? fitValue(text, *column.type).value_or(text) : text;
    }

    std::string textOf(const std::vector<QByteArrayList>& lines, const Question& question) const {
        std::vector<Row> rows;
        for (const QByteArrayList& cells : lines) {
            Row& row = rows.emplace_back();
            for (const ResultColumn& column : question.columns)
                row.push_back(valueOf(cells.value(std::ssize(row)), column));
        }
        return answerText(rows, question.columns, question.ordered);
    }

    bool mySql_;
    std::string script_;
    std::vector<std::string> databases_;
    std::vector<Question> questions_;
};

/// The case's text with its parameters' values written in, in their order.
std::string plainSqlOf(const Case& each) {
    QString sql = QString::fromStdString(each.sql);
    if (sql.endsWith(';'))
        sql.chop(1);
    for (const Value& value : each.parameters) {
        const std::string text = displayText(value);
        const auto place = QRegularExpression(R"(\?|\$\d)").match(sql);
        sql.replace(place.capturedStart(), place.capturedLength(),
                    QString::fromStdString(fitValue(text, {TypeKind::Decimal}) ? text : "'" + text + "'"));
    }
    return sql.toStdString();
}

std::string randomArithmetic(Dice& dice, int depth) {
    if (depth == 0 || dice.oneIn(5))
        return dice.word(
            {"7", "3", "-12", "10000", "0.5", "9.50", "-0.003", "1234.5678", "0.00012", "98765432.1", "1.0"});
    const std::string left = randomArithmetic(dice, depth - 1);
    if (dice.oneIn(6))
        return fmt::format("round({} * 1.0, {})", left, dice.below(6) - 1);
    const std::string operation = dice.word({"+", "-", "*", "/", "/", "%"});
    return fmt::format("({} {} {})", left, operation, randomArithmetic(dice, depth - 1));
}

} // namespace

class RealSqlServersTest : public QObject {
    Q_OBJECT

private slots:
    void answersMatch_data() {
        QTest::addColumn<QString>("name");
        QTest::newRow("PostgreSQL") << "postgresql";
        QTest::newRow("MariaDB") << "mysql";
    }

    void answersMatch() {
        QFETCH(QString, name);
        const CaseFile file = readCaseFile(name.toStdString());
        const Dialect dialect = file.database.schema.dialect;
        Interview interview(dialect);
        interview.useDatabase(file.script);
        for (const Case& each : file.cases)
            interview.read(file.database, {each.sql, plainSqlOf(each), {}, true}, each.parameters);
        Dice dice(1);
        for (int i = 0; i < databaseCount(200); ++i) {
            const std::string sql = "SELECT " + randomArithmetic(dice, 2);
            interview.read(file.database, {sql, sql}, {});
        }
        int plannedWrites = 0;
        for (int seed = 0; seed < databaseCount(10); ++seed) {
            const Database database = randomDatabase(seed, {.dialect = dialect});
            interview.useDatabase(scriptOf(withoutKeys(database)));
            for (int i = 0; i < 40; ++i)
                interview.read(database, randomRead(database, seed * 100 + i, i % 3), {});
            DesignedDatabase designed(database, seed);
            for (int i = 40; i < 60; ++i)
                interview.read(designed, randomRead(database, seed * 100 + i, i % 2));
            for (int i = 0; i < 10; ++i) {
                const RandomStatement write = randomWrite(database, seed * 100 + i);
                interview.write(database, write);
                DesignedDatabase unchanged(database, seed * 100 + i);
                plannedWrites += interview.write(database, unchanged, write) ? 1 : 0;
            }
        }
        QVERIFY(plannedWrites > 10);
        const std::optional<int> differences = interview.differences();
        if (!differences)
            QSKIP("The server is not installed");
        QCOMPARE(*differences, 0);
    }
};

QTEST_GUILESS_MAIN(RealSqlServersTest)
#include "real_sql_servers_test.moc"
