#include "app/tutorials/script.h"
#include "model/file/project_file.h"
#include "tests/cli/shell.h"

#include <QJsonArray>
#include <QTest>

using namespace rowsmith;
using namespace rowsmith::tutorials;

namespace {

/// Writes mine/tutorial.json with these steps, beside a small project.
void writeTutorial(const Shell& shell, const QString& steps, const std::string& start = {}) {
    std::filesystem::create_directory("mine");
    shell.write("mine/schema.sql", "CREATE TABLE notes (id int PRIMARY KEY, owner int NOT NULL, body text);");
    shell.write("mine/queries.sql", "-- name: mine\nSELECT body FROM notes WHERE owner = :owner;");
    shell.write("mine/tutorial.json", start + R"({"title": "Mine", "summary": "Keys.", "sample": 300, "steps": [)" +
                                          steps.toStdString() + "]}");
}

QString task(const QString& fields) {
    return R"({"title": "t", "text": "t", "hint": "h", "result": "r", )" + fields + "}";
}

QString reading(const QString& text) {
    return R"({"title": "t", "text": ")" + text + "\"}";
}

} // namespace

class TutorialFilesTest : public QObject {
    Q_OBJECT

private slots:
    void theFiguresBearOutTheWords_data() {
        QTest::addColumn<QString>("name");
        for (const Tutorial& tutorial : builtInTutorials())
            QTest::newRow(tutorial.id.c_str()) << QString::fromStdString(tutorial.id);
    }

    void theFiguresBearOutTheWords() {
        QFETCH(QString, name);
        const Shell shell;
        const CommandResult read = shell.run({"tutorial", name.toStdString()});
        QVERIFY2(read.status == 0, qPrintable(read.err));
        QVERIFY(!read.out.contains('{') && !read.out.contains("(unknown)"));
    }

    void everyTutorialEndsWithARightDesign_data() { theFiguresBearOutTheWords_data(); }

    void everyTutorialEndsWithARightDesign() {
        QFETCH(QString, name);
        const Shell shell;
        const std::string steps = std::to_string(tutorialNamed(name.toStdString()).steps.size());
        QCOMPARE(shell.run({"tutorial", name.toStdString(), "-o", "p.rowsmith", "--after", steps}).status, 0);
        const CommandResult verified = shell.run({"verify", "p.rowsmith", "--sample", "400"});
        QVERIFY2(verified.status == 0, qPrintable(verified.out + verified.err));
    }

    void theCommandListsAndWritesAndReplacesNothing() {
        const Shell shell;
        QCOMPARE(shell.run({"tutorial", "--json"}).json()["tutorials"].toArray().size(), 9);
        QCOMPARE(shell.run({"tutorial", "3", "-o", "g.rowsmith"}).status, 0);
        QCOMPARE(loadProject("g.rowsmith").designs.size(), 3U);
        QVERIFY(shell.run({"tutorial", "1", "-o", "g.rowsmith"}).err.contains("--force"));
        QCOMPARE(loadProject("g.rowsmith").designs.size(), 3U);
        QCOMPARE(shell.run({"tutorial", "10"}).status, 2);
        QCOMPARE(shell.run({"tutorial", "3", "--param", "nothing=1"}).status, 2);
        const QJsonObject whole =
            shell.run({"tutorial", "3", "--param", "first=1", "--param", "last=9000", "--json"}).json();
        QVERIFY(whole["steps"].toArray().at(1).toObject()["result"].toString().contains("answer of 6,000 rows"));
    }

    void aNewTutorialIsOnlyData() {
        const Shell shell;
        writeTutorial(shell, R"({"title": "Key it", "text": "Of {sample: row}.", "hint": "h",
            "do": {"drag": {"table": "notes", "column": "owner"}, "to": {"htable": "notes", "part": "key"}, "say": "Drag"},
            "change": {"set": {"htables": [{"name": "notes", "root": "notes", "key": ["owner", "id"]}]}},
            "result": "It *was* {measured mine rowsScanned, before: row}.",
            "claims": ["measured mine rowsScanned < 300", "measured mine rpcs = 77"]})",
                      "\xEF\xBB\xBF// A comment\r\n");
        const CommandResult read = shell.run({"tutorial", "mine", "--json"});
        const QJsonObject step = read.json()["steps"].toArray().at(0).toObject();
        QCOMPARE(step["text"].toString(), "Of 300 rows.");
        QCOMPARE(step["result"].toString(), "It was 300 rows.");
        QCOMPARE(step["doubts"].toArray().size(), 1);
        QCOMPARE(read.status, 1);
    }

    void aBadFileIsRefusedWithThePlace_data() {
        QTest::addColumn<QString>("step");
        QTest::addColumn<QString>("place");
        QTest::addColumn<QString>("cause");
        const auto row = [](const QString& step, const QString& place, const char* cause) {
            QTest::newRow(cause) << step << place << cause;
        };
        row("\n{oops}", "line 2", "tutorial.json");
        row(R"({"title": "t"})", "steps[1]", "\"text\" is missing");
        row(R"({"title": "t", "txet": "t"})", "steps[1]", "Did you mean \"text\"");
        row(reading("A *bold claim"), "steps[1].text", "never closed");
        row(reading("{speed}"), "steps[1].text", "is no figure");
        row(reading("{measured mine laps}"), "steps[1].text", "rowsScanned");
        row(reading("{measured yours rpcs}"), "steps[1]", "no statement \"yours\"");
        row(reading("{storage, in other}"), "steps[1]", "other");
        row(task(R"("do": {"page": "Querys"})"), "steps[1].do.page", "Queries");
        row(task(R"("do": {"wave": 1})"), "steps[1].do", "a move needs one of");
        row(task(R"("do": {"select": {"htable": "note"}})"), "steps[1]", "no HTable \"note\"");
        row(task(R"("do": {"drag": {"table": "notes"}, "to": "x", "say": "s"})"), "steps[1]", "a drag must be");
        row(task(R"("do": {"click": "x"}, "change": {})"), "steps[1]", "leaves the project as it was");
        row(task(R"("do": {"click": "x"}, "change": {"set": {"htables": [{"name": "a", "root": "b"}]}})"), "steps[1]",
            "in the design mirror");
        row(task(R"("do": {"click": "x"}, "change": {"log": "gone.log"})"), "steps[1]", "gone.log");
        row(task(R"("do": {"console": "frobnicate"})"), "steps[1]", "frobnicate");
        row(task(R"("claims": ["storage"])"), "steps[1].claims[0]", "a < b");
        row(task(R"("table": [["a", "b"], ["c"]])"), "steps[1].table[1]", "as many cells");
    }

    void aBadFileIsRefusedWithThePlace() {
        QFETCH(QString, step);
        QFETCH(QString, place);
        QFETCH(QString, cause);
        const Shell shell;
        writeTutorial(shell, reading("Fine.") + ", " + step);
        const CommandResult read = shell.run({"tutorial", "mine/tutorial.json"});
        QCOMPARE(read.status, 2);
        QVERIFY2(read.err.contains(place) && read.err.contains(cause), qPrintable(read.err));
    }

    void anUndoLeadsBackToItsStepAndADetourDoesNot() {
        const Script script(tutorialNamed("htables"));
        const int last = script.stepCount() - 1;
        for (int step = 0; step < last; ++step) {
            if (script.step(step).change)
                QCOMPARE(script.placeOf(traitsOf(script.before(step), false), last), step);
        }
        Project astray = script.before(last);
        astray.designs[0].edit([](Design& design) { design.htables.pop_back(); });
        astray.workload.edit([](Workload& workload) { workload.statements[0].name = "my own"; });
        QCOMPARE(script.placeOf(traitsOf(astray, false), last), last);
        QVERIFY(!script.lacking(traitsOf(astray, false), last).empty());
        const Project restored = script.restored(astray, last);
        QVERIFY(script.lacking(traitsOf(restored, false), last).empty());
        QCOMPARE(restored.workload->statements[0].name, "my own");
    }
};

QTEST_GUILESS_MAIN(TutorialFilesTest)
#include "tutorial_files_test.moc"
