#include "engine/sql/evaluator.h"
#include "model/wording.h"
#include "tests/query/case_file.h"
#include "tests/support/answers.h"

#include <QDir>
#include <QTest>
#include <fmt/core.h>

using namespace rowsmith;
using namespace rowsmith::testing;

namespace {

/// What the planner is told about a statement, as "--=" lines.
class Description {
public:
    Description(const Schema& schema, const BoundStatement& statement, const Row& parameters)
        : schema_(schema), statement_(statement) {
        Evaluator evaluator(schema, statement);
        evaluator.setParameters(parameters);
        operands_ = evaluator.operands();
    }

    std::string text() const {
        std::string lines;
        for (int use = 0; use < std::ssize(statement_.uses); ++use)
            lines += "--= " + useText(use) + "\n";
        for (const Link& link : statement_.links)
            lines += fmt::format("--= {} -> {}\n", columnsText(link.from, link.fromColumns),
                                 columnsText(link.to, link.toColumns));
        if (statement_.earlyStop)
            lines += "--= " + stopText(*statement_.earlyStop) + "\n";
        for (const Parameter& parameter : statement_.parameters)
            lines += "--= " + parameterText(parameter) + "\n";
        for (const auto& [column, value, added] :
             statement_.write ? statement_.write->assignments : std::vector<Assignment>())
            lines += fmt::format("--= sets {}{}\n", nameOf({-1, column}),
                                 value   ? " = " + operand(*value)
                                 : added ? " += " + operand(*added)
                                         : "");
        return lines + (statement_.fullyDescribed ? "--= that is all\n" : "");
    }

private:
    const Table& tableOf(int use) const {
        return schema_.tables[use < 0 ? statement_.write->table : statement_.uses[use].table];
    }
    std::string nameOf(ColumnRef at) const { return tableOf(at.use).column(at.column).name; }
    std::string operand(int index) const { return displayText(operands_.at(index)); }

    std::string columnsText(int use, const std::vector<int>& columns) const {
        return statement_.uses[use].alias + "(" + joined(tableOf(use).columnNames(columns)) + ")";
    }

    std::string predicatesText(int use, const std::vector<Predicate>& predicates) const {
        static constexpr std::array words{"=",  "<>",          "<",       "<=",          ">",
                                          ">=", "starts with", "is null", "is not null", "contains"};
        std::vector<std::string> parts;
        for (const Predicate& predicate : predicates) {
            parts.push_back(nameOf({use, predicate.column}) + " " +
                            words.at(static_cast<size_t>(predicate.comparison)));
            for (const int index : predicate.operands)
                parts.back() += " " + operand(index);
        }
        return joined(parts, " and ");
    }

    std::string useText(int index) const {
        const TableUse& use = statement_.uses[index];
        std::string text = columnsText(index, use.columns) +
                           (use.predicates.empty() ? "" : " where " + predicatesText(index, use.predicates));
        for (const std::vector<Predicate>& alternative : use.alternatives)
            text +=
                (&alternative == use.alternatives.data() ? ", either " : " or ") + predicatesText(index, alternative);
        return use.conditionColumns.empty()
                   ? text
                   : text + ", also tests " + joined(tableOf(index).columnNames(use.conditionColumns));
    }

    std::string stopText(const EarlyStop& stop) const {
        std::string text = stop.extreme ? "stops at the extreme" : "stops after " + operand(stop.rows);
        text += statement_.offset ? " from " + operand(*statement_.offset) : "";
        for (const int driver : stop.drivers)
            text += " of " + statement_.uses[driver].alias;
        for (const auto& [column, descending, nullsFirst] : stop.order)
            text +=
                fmt::format(" by {}{}{}", nameOf(column), descending ? " desc" : "", nullsFirst ? " nulls first" : "");
        return text + (stop.moreOrder ? " and more" : "");
    }

    std::string parameterText(const Parameter& parameter) const {
        static constexpr std::array roles{"other",    "equal", "lower", "upper",  "pattern",
                                          "assigned", "added", "limit", "offset", "keyword"};
        return fmt::format(":{} {} {}{}", parameter.name, typeName(parameter.type),
                           roles.at(static_cast<size_t>(parameter.role)),
                           parameter.column ? " " + nameOf(*parameter.column) : "");
    }

    const Schema& schema_;
    const BoundStatement& statement_;
    Row operands_;
};

std::string outcome(const Database& database, const Case& each, bool describes) {
    try {
        const BoundStatement bound = bindStatement(database.schema, each.sql);
        return describes ? Description(database.schema, bound, each.parameters).text()
                         : rowLines(answerOn(database, bound, each.parameters));
    } catch (const InputError& error) {
        return fmt::format("--! {}\n", error.what());
    }
}

} // namespace

class StatementCasesTest : public QObject {
    Q_OBJECT

private slots:
    void givesWhatTheFileExpects_data() {
        QTest::addColumn<QString>("name");
        for (const QFileInfo& file : QDir(ROWSMITH_SOURCE_DIR "/tests/query/cases").entryInfoList({"*.sql"}))
            QTest::newRow(qPrintable(file.baseName())) << file.baseName();
    }

    void givesWhatTheFileExpects() {
        QFETCH(QString, name);
        const CaseFile file = readCaseFile(name.toStdString());
        QVERIFY(!file.cases.empty());
        int wrong = 0;
        for (const Case& each : file.cases) {
            if (const std::string got = outcome(file.database, each, name.endsWith("_planning"));
                got != each.expected) {
                fmt::print("{}.sql:{}: {}\n{}\n", name.toStdString(), each.line, each.sql, got);
                ++wrong;
            }
        }
        QCOMPARE(wrong, 0);
    }

    void sqliteAgreesWithItsFile() {
        const CaseFile file = readCaseFile("sqlite");
        sqlite::Database database;
        if (sqlite::Query like(database, "SELECT 1 WHERE 'å' LIKE 'Å'"); like.next())
            QSKIP("This SQLite is built with ICU, so its LIKE is not the usual one.");
        database.execute(file.script);
        for (const Case& each : file.cases) {
            const BoundStatement bound = bindStatement(file.database.schema, each.sql);
            std::vector<Row> rows;
            sqlite::Query query(database, each.sql);
            for (query.start(each.parameters); query.next();)
                rows.push_back(query.row());
            QCOMPARE(QString::fromStdString(
                         each.sql + answerText(answerOn(file.database, bound, each.parameters), bound.results, true)),
                     QString::fromStdString(each.sql + answerText(rows, bound.results, true)));
        }
    }
};

QTEST_GUILESS_MAIN(StatementCasesTest)
#include "statement_cases_test.moc"
