#pragma once

#include "app/window/delegate_keeper.h"

#include <QQmlApplicationEngine>

#include <memory>

class QQuickWindow;

namespace rowsmith::ui {

class Session;

/// The window on screen, with all that stands behind it. It needs a QGuiApplication.
class MainWindow {
public:
    MainWindow();

    Session& session() { return *session_; }
    QQuickWindow& window() { return *window_; }
    QQmlEngine& engine() { return engine_; }

private:
    QQmlApplicationEngine engine_;
    Session* session_ = nullptr;
    QQuickWindow* window_ = nullptr;
    std::unique_ptr<DelegateKeeper> keeper_;
};

} // namespace rowsmith::ui
