// Times the real window with software rendering: window_benchmark [SCHEMA]. The default is a generated schema of
// 1,010 tables. A frame is the time from an input event until its picture has been handed to the display.

#include "model/file/files.h"
#include "tests/window/driver.h"

#include <QElapsedTimer>
#include <QGuiApplication>
#include <QProcess>
#include <QTest>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <random>

using namespace rowsmith;
using namespace rowsmith::ui;

namespace {

constexpr int framesEach = 120;

/// Modules of 30 tables, which refer to each other and to ten tables that all share.
std::string generatedSchema() {
    std::mt19937 random(1);
    std::string sql;
    for (unsigned table = 0; table < 1010; ++table) {
        sql += fmt::format("CREATE TABLE table_{} (id bigint PRIMARY KEY", table);
        for (unsigned key = random() % 3 + 1; table >= 10 && key > 0; --key)
            sql += fmt::format(", ref_{} bigint REFERENCES table_{}", key,
                               key == 3 ? random() % 10 : table - 1 - random() % (table % 30 + 1) % table);
        for (unsigned column = random() % 16 + 2; column > 0; --column)
            sql += fmt::format(", column_{} varchar(40)", column);
        sql += ");\n";
    }
    return sql;
}

double msUntilFrame(QQuickWindow& window, const std::function<void()>& input) {
    QElapsedTimer timer;
    timer.start();
    QEventLoop loop;
    QObject::connect(&window, &QQuickWindow::frameSwapped, &loop, &QEventLoop::quit, Qt::QueuedConnection);
    input();
    window.update();
    loop.exec();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

double threadMs() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

/// On a busy machine the worst frame is mostly a wait for a core, so the thread's own time is given as well.
void timeFrames(const char* name, QQuickWindow& window, const std::function<void(int)>& input) {
    std::vector<double> times;
    times.reserve(framesEach);
    double mostWork = 0;
    for (int frame = 0; frame < framesEach; ++frame) {
        const double before = threadMs();
        times.push_back(msUntilFrame(window, [&] { input(frame); }));
        mostWork = std::max(mostWork, threadMs() - before);
    }
    std::ranges::sort(times);
    fmt::print("{:<34} median {:5.1f} ms, worst {:5.1f} ms, most CPU {:5.1f} ms\n", name, times[times.size() / 2],
               times.back(), mostWork);
}

/// The pointer swings to and fro about `centre`, with a button held since `from`.
void timeDrag(const char* name, QQuickWindow& window, Qt::MouseButton button, QPoint from, QPoint centre) {
    QTest::mousePress(&window, button, {}, from);
    timeFrames(name, window, [&](int frame) {
        QTest::mouseMove(&window,
                         centre + QPointF(std::sin(frame / 9.0) * 220, std::sin(frame / 13.0) * 150).toPoint());
    });
    QTest::keyClick(&window, Qt::Key_Escape);
    QTest::mouseRelease(&window, button, {}, centre);
    settle();
}

void timeOpening() {
    std::vector<qint64> times;
    for (int run = 0; run < 5; ++run) {
        const PrivateHome home;
        QProcess process;
        QElapsedTimer timer;
        timer.start();
        process.start(QCoreApplication::applicationFilePath(), {"--first-frame"});
        process.waitForReadyRead();
        times.push_back(timer.elapsed());
        process.waitForFinished();
    }
    std::ranges::sort(times);
    fmt::print("{:<34} median {:5} ms, worst {:5} ms\n", "Start to first frame, no cache", times[2], times[4]);
}

/// The table with the most lines.
int busiestTable(const SourceDiagram& diagram) {
    std::vector<int> lines(diagram.rects().size());
    for (const Edge& edge : diagram.edges()) {
        ++lines[edge.relationship.child];
        ++lines[edge.relationship.parent];
    }
    return static_cast<int>(std::ranges::max_element(lines) - lines.begin());
}

void timeDiagram(Driver& ui) {
    QQuickWindow& window = ui.window();
    SourceCanvas& canvas = ui.source();
    const QPoint middle = ui.centreOf("sourceCanvas");
    const int busiest = busiestTable(canvas.diagram());
    const QString name = QString::fromStdString(ui.document().schema().tables[busiest].name);
    const auto lookAt = [&](double zoom) {
        canvas.zoomBy(zoom / canvas.zoom());
        canvas.centreOn(canvas.diagram().rects()[busiest].topLeft());
    };
    timeDrag("Pan, all tables in view", window, Qt::MiddleButton, middle, middle);
    for (const int percent : {15, 40, 100}) {
        lookAt(percent / 100.0);
        timeDrag(fmt::format("Pan at {}%", percent).c_str(), window, Qt::MiddleButton, middle, middle);
    }
    lookAt(1);
    timeFrames("Zoom out from 100% and back", window,
               [&](int frame) { canvas.zoomBy(frame < framesEach / 2 ? 0.95 : 1 / 0.95); });
    lookAt(1);
    timeDrag("Move the busiest table", window, Qt::LeftButton, ui.table(name), middle);
    timeDrag("Carry it over the design", window, Qt::LeftButton, ui.table(name), ui.centreOf("designCanvas"));
    DesignCanvas& design = ui.design();
    timeFrames("Scroll the design", window,
               [&](int) { design.scrollTo(design.scrollPosition() + design.scrollSize() / 8); });
    fmt::print("{:<34} {:12.1f} ms\n", "An edit of the design, on screen", msUntilFrame(window, [&] {
                   ui.document().editDesign(
                       "salt", [](Design& changed, const Layout&) { changed.htables[0].key.salt.buckets = 4; });
               }));
}

} // namespace

int main(int argc, char** argv) {
    // Qt otherwise idles for 5 ms before each frame.
    qputenv("QT_QPA_UPDATE_IDLE_TIME", "0");
    const QGuiApplication application(argc, argv);
    const QString argument = QCoreApplication::arguments().value(1);
    if (argument == "--first-frame") {
        MainWindow main;
        msUntilFrame(main.window(), [] {});
        fmt::print("shown\n");
        return std::fflush(stdout);
    }
    timeOpening();

    Driver ui({1920, 1080});
    const QString file = argument.isEmpty() ? ui.path("generated.sql") : argument;
    if (argument.isEmpty())
        writeFile(file.toStdString(), generatedSchema());
    const double imported = msUntilFrame(ui.window(), [&] {
        ui.session().files()->openPath(file);
        while (ui.session().job()->busy())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    });
    ui.settle();
    fmt::print("{} tables, {} lines\n", ui.document().schema().tables.size(), ui.source().diagram().edges().size());
    fmt::print("{:<34} {:12.0f} ms\n", "Import until it is on screen", imported);
    timeDiagram(ui);
}
