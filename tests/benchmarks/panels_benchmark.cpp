// Times every feature of the window that needs no server, at the usual size and at ten times that: how long the user
// waits for its result, and the longest that the window does not answer meanwhile. Usage: panels_benchmark PROGRAM

#include "app/window/designing/source_editing.h"
#include "model/edit/source_edits.h"
#include "tests/benchmarks/sized_inputs.h"
#include "tests/window/driver.h"

#include <QElapsedTimer>
#include <QGuiApplication>
#include <QProcess>
#include <QTest>
#include <QTimer>

using namespace rowsmith;
using namespace rowsmith::ui;

namespace {

struct Wait {
    std::string feature;
    qint64 ms = 0;
    qint64 longestPauseMs = 0;
};

class Tour {
public:
    Tour(const QString& program, JobSize size) {
        writeInputs(ui_.path("").toStdString(), size);
        QProcess importer;
        importer.start(program, {"import", ui_.path("schema.sql"), "--queries", ui_.path("queries.sql"), "--rows",
                                 ui_.path("rows.txt"), "-o", ui_.path("p.rowsmith")});
        importer.waitForFinished(-1);
        time("Open a project", [&] { ui_.session().files()->openPath(ui_.path("p.rowsmith")); });
        ui_.session().setSampleOptions({.rows = size.sampleRows()});
        designing();
        pages();
        dialogs();
    }

    std::vector<Wait> waits;

private:
    void designing() {
        time("Select a table", [&] { ui_.session().selection()->select({.table = 1}); });
        time("Select an HTable", [&] { ui_.session().selection()->select({.htable = 1}); });
        time("Edit the design", [&] {
            ui_.document().editDesign("salt",
                                      [](Design& design, const Layout&) { design.htables[1].key.salt.buckets = 4; });
        });
        time("Undo", [&] { ui_.press(Qt::Key_Z, Qt::ControlModifier); });
        time("Edit the source",
             [&] { applySourceEdit(ui_.session(), "rename", renameTable(ui_.document().project(), 1, "renamed")); });
        time("Arrange", [&] { ui_.source().arrange(); });
        time("Save", [&] { ui_.press(Qt::Key_S, Qt::ControlModifier); });
        timeDialog("Row inspector", [&] { ui_.session().openDialog("RowDialog"); });
        ui_.session().selection()->select({.table = 1});
        timeDialog("Places for a table, with previews", [&] { ui_.press(Qt::Key_M, Qt::ControlModifier); });
        timeDialog("Find", [&] {
            ui_.session().openDialog("FindDialog");
            ui_.settle();
            ui_.type("c");
        });
    }

    void pages() {
        time("Queries, with a first run", [&] { ui_.click("QueriesTab"); });
        time("Run another statement", [&] { ui_.click("statement1"); });
        time("A statement's Java", [&] { ui_.click("CodeView"); });
        time("Store, with its heat map", [&] { ui_.click("StoreTab"); });
        time("Regions", [&] { ui_.click("RegionsView"); });
        time("Findings", [&] { ui_.click("FindingsTab"); });
        ui_.click("newDesign");
        time("Copy the design", [&] { ui_.click("A copy of this design"); });
        time("Compare", [&] { ui_.click("CompareTab"); });
        time("Cost-performance", [&] { ui_.click("Cost-performanceView"); });
        ui_.click("FindingsTab");
    }

    void dialogs() {
        for (const char* kind : {"source", "sizes", "suggestedKeys", "report", "export", "verify", "advisor"})
            timeDialog(fmt::format("Dialog: {}", kind), [&] { ui_.session().openForm(kind); });
    }

    void time(std::string feature, const std::function<void()>& act) {
        Wait wait{std::move(feature)};
        QElapsedTimer pause;
        QTimer ticks;
        ticks.callOnTimeout([&] { wait.longestPauseMs = std::max(wait.longestPauseMs, pause.restart()); });
        pause.start();
        ticks.start(1);
        wait.ms = std::lround(millisecondsOf([&] {
            act();
            ui_.settle();
        }));
        waits.push_back(std::move(wait));
    }

    void timeDialog(std::string feature, const std::function<void()>& open) {
        time(std::move(feature), open);
        ui_.press(Qt::Key_Escape);
    }

    Driver ui_{{1920, 1080}};
};

} // namespace

int main(int argc, char** argv) {
    const QGuiApplication application(argc, argv);
    const QString program = QCoreApplication::arguments().value(1);
    const std::vector<Wait> usual = Tour(program, jobSizes[0]).waits;
    const std::vector<Wait> large = Tour(program, jobSizes[1]).waits;
    fmt::print("| Feature | Usual | Ten times | Longest pause, ms |\n|---|---|---|---|\n");
    for (size_t i = 0; i < usual.size(); ++i)
        fmt::print("| {} | {} ms | {} ms | {}, {} |\n", usual[i].feature, usual[i].ms, large[i].ms,
                   usual[i].longestPauseMs, large[i].longestPauseMs);
}
