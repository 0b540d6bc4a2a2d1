#include "app/window/main_window.h"

#include "app/window/look/icons.h"
#include "app/window/look/theme.h"
#include "app/window/session/session.h"

#include <QGuiApplication>
#include <QQmlExtensionPlugin>
#include <QQuickWindow>

#include <stdexcept>

Q_IMPORT_QML_PLUGIN(RowsmithPlugin)

namespace rowsmith::ui {

MainWindow::MainWindow() {
    QCoreApplication::setOrganizationName("rowsmith");
    QCoreApplication::setApplicationName("rowsmith");
    QCoreApplication::setApplicationVersion(ROWSMITH_VERSION);
    QGuiApplication::setFont(Theme::bodyFont());
    QGuiApplication::setWindowIcon(QIcon(":/icons/logo.svg"));
    // The canvases are painted on the CPU anyway, and where OpenGL is emulated it triples the time of a frame.
    if (!qEnvironmentVariableIsSet("QT_QUICK_BACKEND") && !qEnvironmentVariableIsSet("QSG_RHI_BACKEND"))
        qputenv("QT_QUICK_BACKEND", "software");
    // Qt's own dialogs follow this style; ours import it by name.
    qputenv("QT_QUICK_CONTROLS_STYLE", "Basic");

    engine_.addImportPath("qrc:/qt/qml");
    engine_.addImageProvider("icon", new IconProvider);
    engine_.load(QUrl("qrc:/qt/qml/Rowsmith/Main.qml"));
    window_ = qobject_cast<QQuickWindow*>(engine_.rootObjects().value(0));
    if (!window_)
        throw std::runtime_error("The window could not be loaded. scripts/packages.txt lists the packages it needs.");
    keeper_ = std::make_unique<DelegateKeeper>(*window_);
    session_ = engine_.singletonInstance<Session*>(qmlTypeId("Rowsmith", 1, 0, "Session"));
}

} // namespace rowsmith::ui
