#include "app/export/export.h"
#include "engine/load/sample_store.h"
#include "engine/run/executor.h"
#include "engine/verify/source_database.h"
#include "model/file/design_json.h"
#include "model/file/files.h"
#include "model/file/project_file.h"
#include "model/import/import.h"
#include "model/import/text.h"
#include "rules/guide/conversion_report.h"
#include "tests/export/java_trial.h"
#include "tests/export/schema_check.h"
#include "tests/export/workshop.h"
#include "tests/support/answers.h"

#include <QGuiApplication>
#include <QTest>
#include <fmt/core.h>

// Exports of designs with search indexes and tables that stay in SQL. Those of the Java class need a real HBase and
// Solr, and are skipped without them: tests/relational/native starts them.

using namespace rowsmith;
using namespace rowsmith::testing;

namespace {

std::string facultyScript(Dialect dialect) {
    const char* id = dialect == Dialect::Sqlite  ? "INTEGER PRIMARY KEY AUTOINCREMENT"
                     : dialect == Dialect::MySql ? "INT AUTO_INCREMENT PRIMARY KEY"
                                                 : "SERIAL PRIMARY KEY";
    return fmt::format("CREATE TABLE faculty (id INT NOT NULL PRIMARY KEY, name VARCHAR(30) NOT NULL);"
                       "CREATE TABLE Professor (id {}, name VARCHAR(30) NOT NULL UNIQUE, faculty_id INT NOT NULL, pay "
                       "DECIMAL(8,2) NOT NULL, hired {} NULL,"
                       "  FOREIGN KEY (faculty_id) REFERENCES faculty (id));"
                       "INSERT INTO faculty VALUES (1, 'Law'), (2, 'Physics');"
                       "INSERT INTO Professor (name, faculty_id, pay, hired) VALUES ('Ana', 1, 10.50, '2020-01-01 "
                       "09:00:00'), ('O''Neil', 2, 20, NULL), ('Željko', 2, 30, NULL);",
                       id, dialect == Dialect::PostgreSql ? "TIMESTAMPTZ" : "TIMESTAMP");
}

const std::string publications =
    "CREATE TABLE publication (id INT NOT NULL PRIMARY KEY, professor_id INT NOT NULL, title VARCHAR(80) NOT NULL, "
    "pages INT,"
    "  FOREIGN KEY (professor_id) REFERENCES Professor (id) ON DELETE CASCADE);"
    "CREATE INDEX by_title ON publication (title);"
    "INSERT INTO publication VALUES (1, 1, 'Big Data law', 10), (2, 1, 'On data, *:* and 100%', 5), (3, 2, 'Café "
    "physics', NULL), (4, 1, 'Torts', 8);";

const std::string queries = R"sql(
-- name: papers_per_professor
SELECT p.id, p.name, count(b.id) AS papers FROM Professor p LEFT JOIN publication b ON b.professor_id = p.id GROUP BY p.id, p.name ORDER BY papers DESC, p.id;
-- name: find
SELECT b.title, p.name, p.hired FROM publication b JOIN Professor p ON p.id = b.professor_id WHERE b.title LIKE :pattern ORDER BY b.id;
-- name: long_writers
SELECT professor_id, avg(pages) FROM publication WHERE lower(title) LIKE concat('%', :word, '%') GROUP BY 1 HAVING sum(pages) > :pages ORDER BY 1;
-- name: hire
INSERT INTO Professor (name, faculty_id, pay, hired) VALUES (:name, :faculty, 1.25, '2024-03-01 23:30:00');
-- name: rename
UPDATE Professor SET name = :name, pay = pay + 1 WHERE id = :id;
-- name: publish
INSERT INTO publication (id, professor_id, title) VALUES (:id, :professor, :title);
-- name: retitle
UPDATE publication SET title = upper(title), pages = pages * 2 WHERE title LIKE :pattern;
-- name: retire
DELETE FROM Professor WHERE id = :id;
)sql";

const std::string design = R"({"name": "hybrid", "relational": ["faculty", "Professor"],
    "searchIndexes": [{"table": "publication", "columns": ["title"]}, {"table": "Professor", "columns": ["name"]}],
    "htables": [{"name": "publication", "root": "publication"},
                {"name": "by_professor", "root": "publication", "key": {"parts": [{"column": "professor_id"}, {"column": "id"}]},
                 "families": [{"name": "d", "members": [{"table": "publication"}, {"table": "Professor", "as": "copy"}]}]}]})";

/// The paper's case: professors in SQL, and their publications in HBase.
struct University : Workshop {
    explicit University(Dialect dialect = Dialect::PostgreSql) {
        std::string workload = queries;
        if (const std::string call = "concat('%', :word, '%')"; dialect == Dialect::Sqlite)
            workload.replace(workload.find(call), call.size(), "'%' || :word || '%'");
        must({"import", write("source.sql", facultyScript(dialect) + publications), "--dialect",
              std::string(nameOf(dialect)), "--queries", write("queries.sql", workload), "-o", file});
        must({"design", file, "--from", write("design.json", design)});
    }

    bool exports(const std::string& format, const std::string& text) const {
        const std::string written = format == "java" ? "Store.java" : format;
        if (!std::filesystem::exists(path(written)))
            must({"export", file, "--format", format, "-o", path(written)});
        return read(written).find(text) != std::string::npos;
    }

    std::string file = path("university.rowsmith");
};

bool canRunJava() {
    return JavaRig::available() && !qEnvironmentVariableIsEmpty("ROWSMITH_TEST_SOLR");
}

} // namespace

class HybridExportTest : public QObject {
    Q_OBJECT

private slots:
    void everyFormatTellsOfBothSides() {
        const University university;
        QVERIFY(university.exports("json", R"("inSql": "Professor")") && university.exports("json", "grams0_ws") &&
                university.exports("json", "sqlRows"));
        QCOMPARE(exportSchemaFaults(university.read("json")), "");
        Workshop::must({"import", university.path("json"), "-o", university.path("again")});
        const Design original = loadProject(university.file).design();
        QVERIFY(loadProject(university.path("again")).design() == original && original.relational.size() == 2);
        QVERIFY(university.exports("design", "faculty") && parseDesign(university.read("design")) == original);
        QVERIFY(university.exports("shell", "# The SQL database keeps faculty and Professor.\n"));
        QVERIFY(university.exports("svg", "Stays in SQL") && university.exports("svg", "publication.title"));
        QVERIFY(university.exports("report", "rowsmith index PROJECT") && university.exports("report", "SQL rows: "));
        QVERIFY(university.exports("java", "public Store(Connection connection, DataSource database, URI solr)"));
        const std::string moved =
            Workshop::must({"export", university.file, "--format", "hfiles", "-o", university.path("move")});
        QVERIFY2(moved.find(": 7 rows in") != std::string::npos && moved.find("Solr needs") != std::string::npos,
                 moved.c_str());
    }

    void aDesignMayKeepEverythingInSql() {
        const University university;
        Workshop::must(
            {"design", university.file, "--from",
             university.write(
                 "all.json",
                 R"({"name": "all", "htables": [], "relational": ["faculty", "Professor", "publication"]})")});
        for (const ExportFormat& format : exportFormats())
            Workshop::must({"export", university.file, "--format", format.name, "-o",
                            university.path(format.name == "java" ? "Store.java" : format.name)});
        QCOMPARE(exportSchemaFaults(university.read("json")), "");
    }

    void theReportSaysWhatSqlStillEnforces() {
        const Project project = loadProject(University().file);
        const ConversionReport report = reportConversion(analyse(prepareScenario(project), project.design()));
        const auto entry = [&](const std::string& kind, const std::string& name) {
            const auto found = std::ranges::find_if(
                report.entries, [&](const ReportEntry& each) { return each.kind == kind && each.name == name; });
            return found == report.entries.end()
                       ? QString()
                       : QString::fromStdString(fmt::format("{}: {}", nameOf(found->fate), found->detail));
        };
        QCOMPARE(entry("table", "faculty"), "kept: It stays in the SQL database.");
        QVERIFY(entry("table", "Professor").contains("keep its copies right"));
        for (const QString& kept : {entry("unique", "Professor (name)"), entry("generated id", "Professor (id)"),
                                    entry("foreign key", "Professor (faculty_id) to faculty")})
            QCOMPARE(kept, "kept: By the SQL database, as before.");
        QVERIFY(entry("foreign key", "publication (professor_id) to Professor")
                    .contains("It now leads from HBase to the SQL database"));
        QVERIFY(entry("index", "publication (title)").startsWith("replaced: By the search index publication_search"));
        QVERIFY(std::ranges::count(report.entries, Fate::Missing, &ReportEntry::fate) == 0);
    }

    void theCodeCommandShowsBothWays() {
        const University university;
        const QString text =
            QString::fromStdString(Workshop::must({"code", university.file, "--query", "papers_per_professor"}));
        for (const char* part :
             {"Hybrid: one SQL statement\n    SELECT p.id", "Read Professor from SQL: SELECT id, name FROM Professor",
              "new SqlRead(p, PROFESSOR_IN_SQL", "return query.answer("})
            QVERIFY2(text.contains(part), qPrintable(text));
        QCOMPARE(Workshop::run({"code", university.file, "--sql", "SELECT nothing FROM faculty"}).status, 2);
        QCOMPARE(Workshop::run({"code", university.file, "--query", "nothing"}).status, 2);
    }

    void aColumnThatEqualsTwoOthersIsTestedAgainstBoth() {
        const University university;
        const auto testsWhole = [&](const std::string& more) {
            return Workshop::must({"code", university.file, "--sql",
                                   "SELECT p.name FROM Professor p, publication b WHERE b.professor_id = p.id" + more})
                       .find("query.where") != std::string::npos;
        };
        QVERIFY(!testsWhole(""));
        QVERIFY(testsWhole(" AND b.professor_id = p.faculty_id"));
    }

    void thePapersCaseRunsNatively() {
        if (!canRunJava())
            QSKIP("ROWSMITH_TEST_HBASE and ROWSMITH_TEST_SOLR do not name running test servers");
        const University university(JavaRig::sqlDialect());
        Project project = loadProject(university.file);
        const auto sample = makeSample(project, {});
        // So that plans search even four rows.
        project.hardware.searchMs = project.hardware.searchHitMs = 0;
        project.hardware.rowScanMs = 1000;
        JavaRig rig;
        const Deployed deployed(rig, project, sample, "University", facultyScript(JavaRig::sqlDialect()));
        QCOMPARE(std::ranges::count(deployed.java.methods, "", &javagen::Method::gap), 8);
        QVERIFY(deployed.java.methods[1].code.find("new SolrSearch(") != std::string::npos);

        const std::vector<std::pair<size_t, Row>> calls{
            {0, {}},          {1, {"%ata%"}},    {1, {"Caf%"}},    {1, {"%*:*%"}},
            {1, {Value()}},   {2, {"data", 9L}}, {3, {"Eve", 1L}}, {5, {9L, 4L, "Metadata"}},
            {4, {"Eva", 4L}}, {6, {"%ata%"}},    {1, {"%DATA%"}},  {7, {1L}},
            {1, {"%"}},       {0, {}},           {3, {"Eva", 1L}}, {5, {9L, 2L, "Twice"}}};
        std::string script;
        for (const auto& [index, parameters] : calls)
            script += callOf("University", deployed.java.methods[index].name, parameters);
        const std::vector<QStringList> outputs = rig.runClients({script});
        QCOMPARE(outputs.size(), 1);

        SampleStore store(sample, 1);
        store.loadAll(deployed.analysis);
        store.setSequence({project.schema->findTable("Professor").value(), 0}, 3);
        EngineBackend engine = store.backend();
        SourceDatabase source(project.schema, *sample);
        for (qsizetype line = 0; const auto& [index, parameters] : calls) {
            const Plan& plan = deployed.analysis.plans[index];
            const QString& output = outputs[0][line++];
            if (plan.write &&
                source.write(*plan.statement, parameters, 0).verdict != SourceDatabase::Verdict::Applied) {
                QCOMPARE(output, "refused");
                continue;
            }
            const Outcome outcome = execute(deployed.analysis, plan, parameters, engine);
            const auto text = [&](const std::vector<Row>& rows) {
                return answerText(rows, plan.statement->results, true);
            };
            QVERIFY2(!output.startsWith("failed"), qPrintable(output));
            QCOMPARE(plan.write ? output.toStdString() : text(rowsOf(output, *plan.statement)),
                     plan.write ? std::to_string(outcome.changedRows) : text(outcome.rows));
        }
        QVERIFY((rowsOf(outputs[0][0], *deployed.analysis.plans[0].statement) ==
                 std::vector<Row>{{1L, "Ana", 3L}, {2L, "O'Neil", 1L}, {3L, "Željko", 0L}}));
        QCOMPARE(deployed.differenceFrom(source.snapshot()), "");

        // A database without the tables, and a Solr without the cores.
        const std::string solr = qEnvironmentVariable("ROWSMITH_TEST_SOLR").toStdString();
        writeFile(rig.path("University.servers"), "jdbc:sqlite::memory:\n" + solr + "/none\n");
        const QStringList failures =
            rig.runClients({callOf("University", "papersPerProfessor", {}) + callOf("University", "find", {"%law%"}) +
                            callOf("University", "publish", {10L, 2L, "Lost"})})
                .at(0);
        QCOMPARE(failures[0], "failed The SQL database failed: it has no table Professor");
        QVERIFY2(failures[1].startsWith("failed The search index") && failures[2].startsWith("failed"),
                 qPrintable(failures.join('\n')));
        QCOMPARE(deployed.differenceFrom(source.snapshot()), "");
    }

    void theClassDoesWhatTheSourceDoes() {
        if (!canRunJava())
            QSKIP("ROWSMITH_TEST_HBASE and ROWSMITH_TEST_SOLR do not name running test servers");
        JavaRig rig;
        const std::string fault = faultInRandomTrials(rig, {JavaRig::sqlDialect()}, true);
        QVERIFY2(fault.empty(), fault.c_str());
    }
};

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QGuiApplication application(argc, argv);
    HybridExportTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "hybrid_export_test.moc"
