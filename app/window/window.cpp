#include "app/window/window.h"

#include "app/window/main_window.h"
#include "app/window/session/session.h"

#include <QGuiApplication>
#include <QUrl>

#include <clocale>

namespace rowsmith {

int runWindow(int& argc, char** argv) {
    const QGuiApplication application(argc, argv);
    // Qt has just adopted the user's locale, under which C libraries would read and write 1,5 for 1.5.
    std::setlocale(LC_NUMERIC, "C");
    ui::MainWindow window;
    if (const QStringList arguments = QCoreApplication::arguments(); arguments.size() > 1)
        window.session().files()->open(QUrl::fromLocalFile(arguments.last()));
    return QGuiApplication::exec();
}

} // namespace rowsmith
