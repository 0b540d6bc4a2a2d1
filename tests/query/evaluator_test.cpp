#include "engine/sql/evaluator.h"
#include "model/sql/tokenizer.h"
#include "rules/query/query_error.h"
#include "tests/query/case_file.h"
#include "tests/support/answers.h"

#include <QTest>
#include <fmt/core.h>

using namespace rowsmith;
using namespace rowsmith::testing;

namespace {

std::string repeated(std::string_view text, int times) {
    std::string result;
    while (times-- > 0)
        result += text;
    return result;
}

/// The statement with a few tokens dropped, doubled, or taken from another.
std::string mangled(const std::string& sql, const std::string& other, Dialect dialect, Dice& dice) {
    std::vector<sql::Token> tokens = sql::tokenize(sql, {dialect});
    const std::vector<sql::Token> spare = sql::tokenize(other, {dialect});
    for (int changes = 1 + dice.below(2); changes > 0 && !tokens.empty(); --changes) {
        const auto at = tokens.begin() + dice.below(tokens.size());
        const int how = dice.below(8);
        if (how < 2)
            tokens.erase(at, how == 0 ? tokens.end() : at + 1);
        else if (how == 2)
            tokens.insert(at, dice.pick(spare));
        else if (const sql::Token& token = dice.pick(spare); how == 3 || token.isName() || token.isLiteral())
            *at = token;
    }
    std::string text;
    for (const sql::Token& token : tokens)
        text.append(token.text) += ' ';
    return text;
}

} // namespace

class EvaluatorTest : public QObject {
    Q_OBJECT

    const Database shop_ = readCaseFile("postgresql").database;

private slots:
    void anErrorCarriesItsOffset() {
        try {
            bindStatement(shop_.schema, "SELECT 'é',\n  nmae FROM people");
            QFAIL("It was bound");
        } catch (const QueryError& error) {
            QCOMPARE(error.offset(), size_t{15});
            QCOMPARE(error.what(), "line 2, column 3: There is no column nmae here. Did you mean name?");
        }
    }

    void resultsAreNamedAsWritten() {
        const BoundStatement bound =
            bindStatement(shop_.schema, "SELECT NAME, id AS Number, Count(*), (id + 1) * 2, CASE WHEN id > 1 THEN 1 "
                                        "END, town IS NOT NULL FROM people GROUP BY id");
        QStringList names;
        for (const ResultColumn& column : bound.results)
            names << QString::fromStdString(column.name);
        QCOMPARE(names.join('|'), "name|Number|Count(*)|(id + 1) * 2|CASE WHEN id > 1 THEN 1 END|town IS NOT NULL");
    }

    void runsAgainOnOtherRowsAndParameters() {
        const BoundStatement bound = bindStatement(shop_.schema, "SELECT count(*) FROM people WHERE id >= :least");
        Evaluator evaluator(shop_.schema, bound);
        evaluator.setParameters(Row{int64_t{2}});
        for (int64_t added = 0; const Row& row : shop_.rows[0]) {
            evaluator.add(0, row);
            QCOMPARE(evaluator.result()[0][0], Value(added++));
        }
        evaluator.clear();
        evaluator.setParameters(Row{"1"});
        evaluator.add(0, shop_.rows[0][0]);
        QCOMPARE(evaluator.result()[0][0], Value(int64_t{1}));
    }

    void twoEvaluatorsWithOneClockAgree() {
        const BoundStatement bound = bindStatement(shop_.schema, "SELECT now(), gen_random_uuid(), gen_random_uuid()");
        const auto answerAt = [&](int64_t now) {
            Evaluator evaluator(shop_.schema, bound);
            evaluator.setParameters({}, now);
            return evaluator.result()[0];
        };
        QCOMPARE(answerAt(1'500'000)[0], Value("1970-01-01 00:00:01.5"));
        QCOMPARE(answerAt(7), answerAt(7));
        QVERIFY(answerAt(7)[1] != answerAt(7)[2]);
        QVERIFY(answerAt(7)[1] != answerAt(8)[1]);
    }

    void stopsWhenCancelled() {
        const BoundStatement bound =
            bindStatement(shop_.schema, "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < "
                                        "99999) SELECT sum(a.i * b.i) FROM n a, n b");
        std::stop_source stop;
        Evaluator evaluator(shop_.schema, bound, {stop.get_token()});
        const std::jthread user([&] {
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
            stop.request_stop();
        });
        QVERIFY_THROWS_EXCEPTION(Cancelled, evaluator.result());
    }

    void longStatementsRun_data() {
        QTest::addColumn<std::string>("condition");
        QTest::newRow("a list") << "id IN (" + repeated("-7, ", 20'000) + "1)";
        QTest::newRow("alternatives") << repeated("id = 7 OR ", 3'000) + "id = 1";
        QTest::newRow("conditions") << repeated("id > -1 AND ", 1'500) + "id = 1";
        QTest::newRow("rows") << "(id, id) IN (" + repeated("(7, 7), ", 3'000) + "(1, 1))";
        QTest::newRow("a sum") << "id = 1" + repeated(" + 0", 150);
    }

    void longStatementsRun() {
        QFETCH(std::string, condition);
        const BoundStatement bound = bindStatement(shop_.schema, "SELECT name FROM people WHERE " + condition);
        QCOMPARE(answerOn(shop_, bound, {}), std::vector<Row>{{"Ann"}});
    }

    void excessIsRefused_data() {
        QTest::addColumn<std::string>("sql");
        QTest::newRow("brackets") << "SELECT " + repeated("(", 50'000) + "1" + repeated(")", 50'000);
        QTest::newRow("a chain") << "SELECT 1" + repeated(" + 1", 50'000);
        QTest::newRow("a chain of calls") << "SELECT 1" + repeated(" + mod(1, 2)", 20'000);
        QTest::newRow("a chain of tests") << "SELECT 1" + repeated(" IS NULL", 50'000);
        QTest::newRow("unions") << "SELECT 1" + repeated(" EXCEPT SELECT 1, 2", 30'000);
        QTest::newRow("tokens") << "SELECT 1" + repeated(", 1", 200'000);
        std::string doubling = "WITH w0 AS (SELECT 1 AS n)";
        for (int i = 1; i < 30; ++i)
            doubling += fmt::format(", w{0} AS (SELECT a.n FROM w{1} a, w{1} b)", i, i - 1);
        QTest::newRow("doubling tables") << doubling + " SELECT * FROM w29";
        QTest::newRow("doubling text") << "SELECT " + repeated("nullif(", 60) + "1" + repeated(", 2)", 60);
    }

    void excessIsRefused() {
        QFETCH(std::string, sql);
        QVERIFY_THROWS_EXCEPTION(QueryError, bindStatement(shop_.schema, sql));
    }

    /// Whatever is bound must be SQL that SQLite takes, or else the user would get a message without a place.
    void mangledStatementsAreRefusedOrRun() {
        Dice dice(1);
        int bound = 0;
        for (const char* name :
             {"generic", "mysql", "mysql_writes", "oracle", "postgresql", "postgresql_writes", "sqlite", "sqlserver"}) {
            const CaseFile file = readCaseFile(name);
            for (int i = 0; i < databaseCount(1'000); ++i) {
                const std::string& original = dice.pick(file.cases).sql;
                const std::string sql =
                    mangled(original, dice.pick(file.cases).sql, file.database.schema.dialect, dice);
                try {
                    const BoundStatement statement = bindStatement(file.database.schema, sql);
                    ++bound;
                    Evaluator(file.database.schema, statement).operands();
                    Evaluator(file.database.schema, statement).result();
                } catch (const InputError& error) {
                    const QByteArray message = error.what();
                    if (!message.endsWith('.') && !message.endsWith('?') && message != "datatype mismatch" &&
                        !message.contains("JSON"))
                        QFAIL((sql + error.what()).c_str());
                }
            }
        }
        QVERIFY(bound > databaseCount(1'000));
    }
};

QTEST_GUILESS_MAIN(EvaluatorTest)
#include "evaluator_test.moc"
