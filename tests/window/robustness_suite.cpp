#include "app/window/costs/compare_model.h"
#include "app/window/dialogs/dialog_model.h"
#include "app/window/session/examples.h"
#include "model/file/files.h"
#include "model/file/project_file.h"
#include "tests/window/driver.h"
#include "tests/window/random_editor.h"
#include "tests/window/suites.h"

#include <QDir>
#include <QProcess>
#include <QSignalSpy>
#include <QTcpServer>
#include <QTest>

#include <fmt/core.h>

using namespace rowsmith;
using namespace rowsmith::ui;

namespace {

/// Enough for any work on the sample to be caught under way.
constexpr int64_t manyRows = 3'000'000;

void rename(Session& session, const std::string& name) {
    session.document()->editDesign("rename", [&](Design& design, const Layout&) { design.htables[0].name = name; });
}

std::string firstName(const QString& file) {
    return loadProject(file.toStdString()).design().htables.at(0).name;
}

QString savedExample(Driver& ui) {
    saveProject(loadExample("bookshop"), ui.path("shop.rowsmith").toStdString());
    return ui.path("shop.rowsmith");
}

void saveAs(Driver& ui, const QString& file) {
    ui.fill("fileName", file);
    if (ui.find("Replace it"))
        ui.click("Replace it");
}

/// Another process, whose window has renamed the file's first HTable to "theirs" and has autosaved that.
class SecondWindow {
public:
    SecondWindow(Driver& ui, const QString& file) {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("ROWSMITH_SUITE", "second window");
        environment.insert("XDG_CONFIG_HOME", ui.path("settings"));
        process_.setProcessEnvironment(environment);
        process_.start(QCoreApplication::applicationFilePath(), {file});
        const QDir unsaved(ui.path("data/rowsmith/rowsmith/unsaved"));
        const auto hasAutosaved = [&] {
            return std::ranges::any_of(
                QDir(unsaved.path()).entryList(QDir::Dirs | QDir::NoDotAndDotDot),
                [&](const QString& folder) { return unsaved.exists(folder + "/project.rowsmith"); });
        };
        waitUntil(hasAutosaved, "the second window's autosave");
    }

    ~SecondWindow() {
        process_.kill();
        process_.waitForFinished();
    }

private:
    QProcess process_;
};

void addWorkers(QQuickItem& item, QList<Worker*>& workers) {
    if (auto* worker = item.property("job").value<Worker*>())
        workers << worker;
    for (QQuickItem* child : item.childItems())
        addWorkers(*child, workers);
}

/// Waits until some job that the window shows has reported progress. Null if all work has ended by then.
Worker* jobUnderWay(Driver& ui) {
    Worker* found = nullptr;
    const auto isUnderWayOrOver = [&] {
        QList<Worker*> workers{ui.session().job()};
        addWorkers(*ui.window().contentItem(), workers);
        for (Worker* worker : workers)
            found = worker->busy() && !worker->stage().isEmpty() ? worker : found;
        return found != nullptr || Worker::allIdle();
    };
    waitUntil(isUnderWayOrOver, "a job's progress");
    return found;
}

/// A worker turns busy before its thread takes the job, so even the quickest job is caught.
void cancelNextJob(Worker& worker) {
    QObject::connect(&worker, &Worker::busyChanged, &worker, &Worker::cancel, Qt::SingleShotConnection);
}

/// The job's own thread cancels it, so it cannot end first while this thread waits for a core.
QMetaObject::Connection cancelAtFirstReport(Worker& worker) {
    return QObject::connect(&worker, &Worker::posted, &worker, &Worker::cancel, Qt::DirectConnection);
}

/// Unlike Driver::click, it does not wait for the work that it starts.
void startBy(Driver& ui, const QString& button) {
    QTest::mouseClick(&ui.window(), Qt::LeftButton, {}, ui.centreOf(button));
}

QString largeDump(Driver& ui) {
    std::string sql = "CREATE TABLE notes (id int PRIMARY KEY, body text);\n";
    for (int row = 0; row < 400'000; ++row)
        sql += fmt::format("INSERT INTO notes VALUES ({0}, 'note {0}');\n", row);
    writeFile(ui.path("notes.sql").toStdString(), sql);
    return ui.path("notes.sql");
}

/// On the example's own few, the advisor is done before it can be seen at work.
void addManyStatements(Driver& ui) {
    ui.document().edit("add statements", [](Project& project) {
        project.workload.edit([](Workload& workload) {
            for (int i = 0; i < 1500; ++i)
                workload.statements.push_back(
                    {fmt::format("s{}", i),
                     fmt::format("SELECT b.title, o.total FROM orders o JOIN order_lines l ON l.order_id = o.id "
                                 "JOIN books b ON b.id = l.book_id WHERE o.id = {}",
                                 i)});
        });
    });
    ui.settle();
}

void startLongJob(Driver& ui, const QString& job) {
    if (job == "export") {
        ui.session().openForm("export");
        ui.settle();
        ui.click("Sample database");
        ui.fill("File field", ui.path("out/rows.sqlite"));
        ui.session().setSampleOptions({.rows = manyRows});
        startBy(ui, "mainAction");
    } else if (job == "advisor") {
        ui.session().openForm(job);
    } else {
        ui.session().setSampleOptions({.rows = manyRows});
        if (job == "verify")
            ui.session().openForm(job);
        else
            ui.session().showPage(job);
    }
}

/// A plain list of snapshots says what each undo and redo must bring back.
void editUndoAndRedo(Session& session, int count, const std::function<void()>& settleAll) {
    const unsigned seed = qEnvironmentVariableIntValue("ROWSMITH_SEED") + count;
    Document& document = *session.document();
    RandomEditor editor(session, seed);
    std::mt19937 random(seed);
    std::vector<Project> history{document.project()};
    size_t now = 0;
    for (int changes = 0; changes < count;) {
        const size_t was = now;
        const bool wasSound = document.layout().problems.empty();
        if (const unsigned move = random() % 12; move < 2 && !document.undoText().isEmpty()) {
            document.undo();
            --now;
        } else if (move < 5 && now + 1 < history.size()) {
            document.redo();
            ++now;
        } else if (editor.step(); document.project() != history[now]) {
            history.resize(++now);
            history.push_back(document.project());
            const bool sameSource = history[now].schema.sameAs(history[was].schema) &&
                                    history[now].currentDesign == history[was].currentDesign &&
                                    history[now].designs.size() == history[was].designs.size();
            if (const auto& problems = document.layout().problems; wasSound && sameSource && !problems.empty())
                QFAIL(qPrintable(document.undoText() + ": " + QString::fromStdString(problems[0].message)));
        }
        QVERIFY(document.project() == history[now]);
        if (now != was && ++changes % 50 == 0) {
            settleAll();
            QVERIFY(document.assessment());
            QVERIFY(parseProject(projectText(document.project()), "it").design() == document.design());
        }
    }
    while (!document.undoText().isEmpty()) {
        document.undo();
        QVERIFY(document.project() == history.at(--now));
    }
}

} // namespace

class RobustnessSuite : public QObject {
    Q_OBJECT

private slots:
    void tenThousandRandomChanges() {
        const PrivateHome home;
        Session session;
        session.document()->replace(loadExample("forum"), true);
        editUndoAndRedo(session, 10'000, settle);
    }

    /// Each takes far longer with the screens following it, so more are made only if ROWSMITH_CHANGES asks.
    void randomChangesOnScreen() {
        Driver ui;
        ui.openExample("bookshop");
        editUndoAndRedo(ui.session(), std::max(400, qEnvironmentVariableIntValue("ROWSMITH_CHANGES")),
                        [&] { ui.settle(); });
    }

    void aJobIsCancelledMidway_data() {
        QTest::addColumn<QString>("job");
        for (const char* job : {"import", "export", "advisor", "verify", "Queries", "Store"})
            QTest::newRow(job) << job;
    }

    void aJobIsCancelledMidway() {
        QFETCH(QString, job);
        Driver ui;
        ui.openExample("bookshop");
        QDir().mkdir(ui.path("out"));
        if (job == "advisor")
            addManyStatements(ui);
        const Project before = ui.document().project();
        if (job == "import") {
            // The others take seconds, but this takes only a moment.
            const QMetaObject::Connection cancelling = cancelAtFirstReport(*ui.session().job());
            const QSignalSpy stops(ui.session().job(), &Worker::cancelled);
            ui.session().files()->openPath(largeDump(ui));
            ui.settle();
            disconnect(cancelling);
            QCOMPARE(stops.size(), 1);
        } else {
            startLongJob(ui, job);
            Worker* worker = jobUnderWay(ui);
            QVERIFY(worker);
            worker->cancel();
            ui.settle();
        }
        QVERIFY(ui.document().project() == before);
        QVERIFY(!ui.find("dialogError") && !ui.shows("Could not"));
        QVERIFY(QDir(ui.path("out")).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot));

        ui.session().setSampleOptions({.rows = 300});
        ui.press(Qt::Key_Escape);
        ui.session().openForm("verify");
        ui.settle();
        QVERIFY(ui.shows("No difference"));
    }

    void cancelledArrangingMovesNothing() {
        Driver ui;
        ui.openExample("bookshop");
        ui.document().edit("move", [](Project& project) {
            project.positions.edit([](Positions& positions) { positions.at("books").y += 500; });
        });
        const Project before = ui.document().project();
        cancelNextJob(*ui.session().job());
        ui.source().arrange();
        ui.settle();
        QVERIFY(ui.document().project() == before && !ui.shows("Could not"));
        ui.source().arrange();
        ui.settle();
        QCOMPARE(ui.document().undoText(), "arrange the tables");
    }

    void theAdvisorGoesOnAfterAStop() {
        const PrivateHome home;
        Session session;
        session.document()->replace(loadExample("bookshop"), true);
        DialogModel dialog;
        dialog.setSession(&session);
        cancelNextJob(*dialog.job());
        dialog.start("advisor");
        settle();
        QCOMPARE(dialog.entries()->count(), 0);
        cancelNextJob(*dialog.job());
        dialog.choose(1);
        settle();
        QCOMPARE(dialog.property("view").toMap()["action"], "Search again");
        QVERIFY(dialog.property("error").toString().isEmpty() && !session.document()->modified());
        dialog.act();
        settle();
        QVERIFY(dialog.form()->count() > 1);
        dialog.choose(0);
        settle();
        dialog.act();
        QCOMPARE(session.document()->design().name, "advised");
    }

    void editsOvertakeAComparison() {
        const PrivateHome home;
        Session session;
        session.document()->replace(loadExample("bookshop"), true);
        settle();
        CompareModel compare;
        compare.setSession(&session);
        compare.setProperty("showing", true);
        // A result is delivered by the event loop, so the comparison is still under way at each edit.
        for (const char* name : {"one", "two"}) {
            QVERIFY(compare.job()->busy());
            session.document()->edit("add a design",
                                     [&](Project& project) { project.designs.emplace_back(Design{.name = name}); });
        }
        settle();
        QCOMPARE(compare.lines()->rows().value(0)["bars"].toList().size(), 3);
    }

    void aJobOnASilentClusterIsCancelled_data() {
        QTest::addColumn<QString>("part");
        for (const char* part : {"Deploy", "Verify", "Time the reads"})
            QTest::newRow(part) << part;
    }

    void aJobOnASilentClusterIsCancelled() {
        QFETCH(QString, part);
        const PrivateHome home;
        Session session;
        session.document()->replace(loadExample("bookshop"), true);
        session.setSampleOptions({.rows = 300});
        QSignalSpy errors(&session, &Session::dialogRequested);
        QTcpServer gateway;
        QVERIFY(gateway.listen(QHostAddress::LocalHost));
        QSignalSpy calls(&gateway, &QTcpServer::newConnection);
        connect(&gateway, &QTcpServer::newConnection, session.job(), &Worker::cancel);
        session.remember("gateway", QString("thrift://127.0.0.1:%1").arg(gateway.serverPort()));
        DialogModel dialog;
        dialog.setSession(&session);
        dialog.start("cluster");
        const QList<QVariantMap> parts = dialog.items()->rows();
        const auto isIt = [&](const QVariantMap& item) { return item["title"] == part; };
        dialog.choose(static_cast<int>(std::ranges::find_if(parts, isIt) - parts.begin()));
        if (part == "Deploy") {
            // Made-up rows go to a cluster only when they are asked for.
            dialog.act();
            QVERIFY(dialog.property("error").toString().contains("choose the sample") && calls.isEmpty());
            const QList<QVariantMap> lines = dialog.form()->rows();
            const auto isRows = [](const QVariantMap& line) { return line["label"] == "Rows"; };
            dialog.form()->submit(static_cast<int>(std::ranges::find_if(lines, isRows) - lines.begin()), 1);
        }
        for (const int tries : {1, 2}) {
            dialog.act();
            settle();
            QCOMPARE(calls.size(), tries);
            QVERIFY(errors.isEmpty() && dialog.entries()->count() == 0);
        }
        QVERIFY(!session.document()->modified());
    }

    void editsOvertakeARunningQuery() {
        Driver ui;
        ui.openExample("bookshop");
        ui.session().setSampleOptions({.rows = 60'000});
        ui.session().showPage("Queries");
        for (const char* name : {"one", "two", "three"}) {
            jobUnderWay(ui);
            ui.document().editDesign("rename", [&](Design& design, const Layout&) {
                design.htables[3].name = name;
                design.htables[3].key.parts = {{"customer_id"}, {"id"}};
            });
        }
        ui.document().undo();
        ui.settle();
        QCOMPARE(ui.document().assessment()->analysis.layout.htables[3].name, "two");
        const QVariantMap step = ui.model("runner").property("report").toMap()["steps"].toList().value(0).toMap();
        QCOMPARE(step["kind"], "range scan");
        QVERIFY(step["title"].toString().contains("two"));
    }

    void anEditDuringASaveStaysUnsaved() {
        Driver ui;
        const QString file = savedExample(ui);
        ui.session().files()->openPath(file);
        ui.settle();
        rename(ui.session(), "first");
        ui.session().files()->save();
        rename(ui.session(), "second");
        ui.settle();
        QCOMPARE(firstName(file), "first");
        QVERIFY(ui.document().modified());
        ui.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(firstName(file), "second");
    }

    void aSecondWindowGetsACopy() {
        Driver ui;
        const QString file = savedExample(ui);
        const SecondWindow other(ui, file);
        QVERIFY(QFile::link(file, ui.path("link.rowsmith")));
        ui.session().files()->openPath(ui.path("link.rowsmith"));
        ui.settle();
        QVERIFY(ui.shows("is open in another window"));
        ui.click("Close");
        rename(ui.session(), "ours");
        ui.press(Qt::Key_S, Qt::ControlModifier);
        saveAs(ui, file);
        QVERIFY(ui.shows("Close it there"));
        ui.click("Close");
        ui.press(Qt::Key_S, Qt::ControlModifier);
        saveAs(ui, ui.path("mine.rowsmith"));
        QCOMPARE(firstName(file), "customers");
        QCOMPARE(firstName(ui.path("mine.rowsmith")), "ours");
    }

    void aSaveAsksBeforeItUndoesAnotherProgramsWork() {
        Driver ui;
        const QString file = savedExample(ui);
        ui.session().files()->openPath(file);
        ui.settle();
        rename(ui.session(), "theirs");
        saveProject(ui.document().project(), file.toStdString());
        rename(ui.session(), "ours");
        ui.press(Qt::Key_W, Qt::ControlModifier);
        ui.click("save");
        ui.click("cancel");
        QCOMPARE(firstName(file), "theirs");
        QVERIFY(ui.document().modified());
        ui.press(Qt::Key_W, Qt::ControlModifier);
        ui.click("save");
        ui.click("overwrite");
        QCOMPARE(firstName(file), "ours");
        QVERIFY(!ui.document().isOpen());
    }

    void workOutlivesAKill() {
        Driver ui;
        const QString file = savedExample(ui);
        {
            const SecondWindow killed(ui, file);
        }
        // The start page looks for lost work when it comes up.
        ui.openExample("forum");
        ui.press(Qt::Key_W, Qt::ControlModifier);
        ui.click("recover");
        QCOMPARE(ui.document().design().htables.at(0).name, "theirs");
        QCOMPARE(firstName(file), "customers");
        ui.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(firstName(file), "theirs");
        ui.press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(!ui.find("recover"));
    }
};

std::unique_ptr<QObject> rowsmith::ui::robustnessSuite() {
    return std::make_unique<RobustnessSuite>();
}

int rowsmith::ui::editAndWait(const QString& file) {
    MainWindow window;
    window.session().files()->openPath(file);
    settle();
    rename(window.session(), "theirs");
    // In case the suite dies before it can kill this.
    QTimer::singleShot(std::chrono::minutes(5), &QCoreApplication::quit);
    return QCoreApplication::exec();
}

#include "robustness_suite.moc"
