#include "app/window/canvas/source_diagram.h"
#include "app/window/designing/designs_model.h"
#include "app/window/inspector/inspector_model.h"
#include "app/window/inspector/row_model.h"
#include "app/window/panels/start_model.h"
#include "app/window/session/examples.h"
#include "model/file/files.h"
#include "model/file/project_file.h"
#include "model/import/text.h"
#include "tests/window/driver.h"

#include <QDir>
#include <QSignalSpy>
#include <QTest>

#include <atomic>
#include <thread>

#include <semaphore>

using namespace rowsmith;
using namespace rowsmith::ui;

namespace {

void open(Session& session, const QString& example) {
    session.document()->replace(loadExample(example), true);
    settle();
}

void submit(InspectorModel& inspector, const QString& label, const QVariant& value) {
    const int line = inspector.form()->find(label);
    if (line < 0)
        throw std::runtime_error("The inspector has no " + label.toStdString());
    const qsizetype choice = inspector.form()->rows()[line]["choices"].toStringList().indexOf(value.toString());
    inspector.form()->submit(line, choice >= 0 ? QVariant(choice) : value);
    settle();
}

QString scriptWithRows(const PrivateHome& home) {
    writeFile(home.path("pets.sql").toStdString(), "CREATE TABLE pets (id int PRIMARY KEY, name text);"
                                                   "INSERT INTO pets VALUES (2, 'Bo'), (10, 'Rex');");
    return home.path("pets.sql");
}

void rename(Session& session, const std::string& name) {
    session.document()->editDesign("rename", [&](Design& design, const Layout&) { design.htables[0].name = name; });
}

} // namespace

class SessionTest : public QObject {
    Q_OBJECT

    std::unique_ptr<PrivateHome> home_;

private slots:
    void init() { home_ = std::make_unique<PrivateHome>(); }

    void everyExampleImportsWholeAndRuns() {
        QVERIFY(listExamples().size() >= 3);
        for (const Example& example : listExamples()) {
            Session session;
            open(session, example.name);
            QVERIFY(session.document()->schema().skipped.empty());
            QCOMPARE(session.document()->assessment()->findings.errors, 0);
            QVERIFY(session.document()->assessment()->analysis.workloadMs > 0);
        }
    }

    void onlyTheLatestWorkIsDelivered() {
        Worker worker;
        std::binary_semaphore started{0};
        QList<int> delivered;
        const auto deliver = [&](int result) { delivered << result; };
        worker.start([&](const Progress&) { return started.release(), 1; }, deliver);
        started.acquire();
        worker.start([](const Progress&) { return 2; }, deliver);
        settle();
        QCOMPARE(delivered, QList{2});

        QSignalSpy failures(&worker, &Worker::failed);
        worker.start([](const Progress&) -> int { throw InputError("line 3", "no"); }, deliver);
        settle();
        QCOMPARE(failures.value(0).value(0), "line 3: no");
    }

    void aJobThatWaitsForTheSampleCanBeStopped() {
        const Project project = loadExample("bookshop");
        SampleCache cache;
        std::stop_source stop;
        stop.request_stop();
        std::atomic<bool> stopped = false;
        const auto askMeanwhile = [&](std::string_view, double) {
            const std::jthread other([&] {
                try {
                    cache.sampleOf(project, {}, {stop.get_token()});
                } catch (const Cancelled&) {
                    stopped = true;
                }
            });
        };
        QVERIFY(cache.sampleOf(project, {.rows = 300}, {.listener = askMeanwhile}));
        QVERIFY(stopped);
    }

    void rowsFollowTheProjectToItsFile() {
        const QUrl file = QUrl::fromLocalFile(home_->path("pets.rowsmith"));
        std::filesystem::path temporary;
        {
            Session session;
            session.files()->openPath(scriptWithRows(*home_));
            settle();
            temporary = session.document()->project().rowFile;
            QVERIFY(session.document()->modified());
            rename(session, "animals");
            session.files()->saveAs(file);
            settle();
            QVERIFY(!session.document()->modified());
            session.document()->undo();
            QVERIFY(session.document()->modified());
            QVERIFY(session.document()->project().rowFile == rowFileBeside(file.toLocalFile().toStdString()));
        }
        QVERIFY(!std::filesystem::exists(temporary));
        Session session;
        QCOMPARE(session.files()->recent().value(0), file.toLocalFile());
        session.files()->open(file);
        settle();
        QCOMPARE(session.document()->design().htables[0].name, "animals");
        QCOMPARE(makeSample(session.document()->project(), {})->rowCount(0), 2);
    }

    void aFailedOpenOrSaveLosesNothing() {
        Session session;
        QSignalSpy dialogs(&session, &Session::dialogRequested);
        open(session, "sensors");
        writeFile(home_->path("bad.rowsmith").toStdString(), "{\"rowsmith\": ");
        session.files()->openPath(home_->path("bad.rowsmith"));
        settle();
        QCOMPARE(dialogs.takeLast().at(0), "ErrorDialog");

        rename(session, "places");
        session.files()->close();
        QCOMPARE(dialogs.takeLast().at(0), "UnsavedDialog");
        session.files()->saveAs(QUrl::fromLocalFile(home_->path("missing/folder.rowsmith")));
        settle();
        QCOMPARE(dialogs.takeLast().at(0), "ErrorDialog");
        QVERIFY(session.document()->modified());
        QCOMPARE(session.document()->design().htables[0].name, "places");
    }

    void workIsRecoveredAfterAKill() {
        const QString left = home_->path("left");
        QString folder;
        {
            Session session;
            session.files()->openPath(scriptWithRows(*home_));
            settle();
            rename(session, "animals");
            folder = QString::fromStdString(session.document()->project().rowFile.parent_path());
            // An earlier autosave, from before the rename, would not do.
            const std::string autosave = folder.toStdString() + "/project.rowsmith";
            const auto isUpToDate = [&] {
                return std::filesystem::exists(autosave) &&
                       readFileBytes(autosave).find("animals") != std::string::npos;
            };
            waitUntil(isUpToDate, "the autosave");
            settle();
            QVERIFY(abandonedAutosaves().empty());
            // A kill leaves the folder as it is now, with a lock that nobody holds.
            std::filesystem::copy(folder.toStdString(), left.toStdString());
        }
        QVERIFY(QFile::remove(left + "/lock") && QDir().rename(left, folder));

        Session session;
        StartModel start;
        start.setSession(&session);
        QCOMPARE(start.recoverable()->rows().value(0)["name"], "pets");
        start.recover(0);
        settle();
        QCOMPARE(session.document()->design().htables.at(0).name, "animals");
        QVERIFY(session.document()->modified());
        QCOMPARE(makeSample(session.document()->project(), {})->rowCount(0), 2);
        QVERIFY(abandonedAutosaves().empty());
    }

    void sampleKeysAndCellsAreTheRealBytes() {
        Session session;
        InspectorModel inspector;
        inspector.setSession(&session);
        session.files()->openPath(scriptWithRows(*home_));
        settle();
        session.selection()->select({.htable = 0});
        settle();
        const auto firstKey = [&] {
            const QVariantMap line =
                inspector.form()->rows().value(inspector.form()->find("Sample keys, as HBase sorts them"));
            return line["value"].toList().value(0).toMap()["parts"].toList().value(0).toMap()["text"];
        };
        QCOMPARE(firstKey(), "2");
        submit(inspector, "Key encodings", true);
        submit(inspector, "id", "Text");
        QCOMPARE(firstKey(), "10");

        RowModel row;
        row.setSession(&session);
        settle();
        const QVariantMap cell = row.cells()->rows().last();
        QCOMPARE(cell["name"], "d:name");
        QCOMPARE(cell["value"], "Bo");
        QCOMPARE(cell["data"], 2);
    }

    void theInspectorEditsAndRefuses() {
        Session session;
        InspectorModel inspector;
        inspector.setSession(&session);
        open(session, "sensors");
        const auto readings = [&] { return session.document()->design().htables[2]; };
        session.selection()->select({.htable = 2});
        submit(inspector, "Name", "values");
        submit(inspector, "Salt", "8 buckets");
        submit(inspector, "Advanced", true);
        submit(inspector, "Split points", "a, \\x80%41");
        QCOMPARE(readings().name, "values");
        QCOMPARE(readings().key.salt.buckets, 8);
        QCOMPARE(readings().splits, (std::vector<std::string>{"a", "\x80%41"}));

        session.selection()->select({.htable = 2, .family = 0});
        QSignalSpy refusals(inspector.form(), &Form::refused);
        submit(inspector, "Compression", "LZ4");
        submit(inspector, "Versions", "0");
        QCOMPARE(readings().families[0].settings, (FamilySettings{.compression = Compression::Lz4}));
        QCOMPARE(refusals.size(), 1);

        session.selection()->select({.table = 0, .column = 2});
        submit(inspector, "Leave behind", true);
        submit(inspector, "Reason", "unused");
        QCOMPARE(session.document()->design().omitted, (std::vector<Omission>{{"sites", "city", "unused"}}));
    }

    void designsAreAddedRenamedAndDeleted() {
        Session session;
        DesignsModel designs;
        designs.setSession(&session);
        open(session, "forum");
        designs.addByStrategy("mirror");
        settle();
        designs.duplicate();
        QVERIFY(!designs.nameProblem("mirror").isEmpty());
        designs.rename(" mine ");
        QCOMPARE(designs.property("names"), (QStringList{"mirror", "mirror_2", "mine"}));
        designs.choose(1);
        designs.remove();
        QCOMPARE(designs.property("names"), (QStringList{"mirror", "mine"}));
    }

    void linesMeetTheirColumnsAndGoRoundCards() {
        for (const Example& example : listExamples()) {
            const Project project = loadExample(example.name);
            const SourceDiagram diagram(project.schema, *project.positions, {});
            for (const Edge& edge : diagram.edges()) {
                const ForeignKey& key =
                    project.schema->tables[edge.relationship.child].foreignKeys[edge.relationship.key];
                QCOMPARE(edge.points.front().y(),
                         diagram.rowRect(edge.relationship.child, key.columns[0]).center().y());
                QCOMPARE(edge.points.back().y(), diagram.rowRect(key.table, key.references[0]).center().y());
                for (int i = 1; i < edge.points.size(); ++i) {
                    const QRectF stretch =
                        QRectF(edge.points[i - 1], edge.points[i]).normalized().adjusted(-0.1, -0.1, 0.1, 0.1);
                    for (const QRectF& card : diagram.rects())
                        QVERIFY(!card.adjusted(1, 1, -1, -1).intersects(stretch));
                }
            }
        }
    }
};

QTEST_MAIN(SessionTest)
#include "session_test.moc"
