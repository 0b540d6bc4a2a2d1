#pragma once

#include "app/window/canvas/design_canvas.h"
#include "app/window/canvas/source_canvas.h"
#include "app/window/main_window.h"
#include "app/window/session/session.h"

#include <QQuickItem>
#include <QQuickWindow>
#include <QTemporaryDir>

#include <functional>
#include <memory>

namespace rowsmith::ui {

/// While it lives, settings and autosaves go to a temporary folder, and any warning from Qt or QML fails the test.
class PrivateHome {
public:
    PrivateHome();
    ~PrivateHome();

    QString path(const QString& name) const { return folder_.filePath(name); }

private:
    QTemporaryDir folder_;
};

/// Handles events until the condition holds. Throws if that takes four minutes, which leaves room for a busy machine.
void waitUntil(const std::function<bool()>& holds, const QString& what);

/// Waits until no background work is left.
void settle();

/// Works the real window with simulated input.
/// What cannot be found or reached throws std::runtime_error. Each action waits for its results.
class Driver {
public:
    explicit Driver(QSize size = {1280, 720});
    ~Driver();

    Session& session() { return main_->session(); }
    Document& document() { return *session().document(); }
    QQuickWindow& window() { return main_->window(); }
    Theme& theme();
    QString path(const QString& name) const { return home_.path(name); }

    /// The visible item with this objectName or, failing that, with this text; null if there is none.
    QQuickItem* find(const QString& name);
    QQuickItem& item(const QString& name);
    /// The view-model with this objectName that a visible item owns.
    QObject& model(const QString& name);
    /// Whether some visible text holds these words.
    bool shows(const QString& words);
    /// The visible controls that a screen reader would have no name for, each with the path that leads to it.
    QStringList unnamedControls();
    SourceCanvas& source() { return dynamic_cast<SourceCanvas&>(item("sourceCanvas")); }
    DesignCanvas& design() { return dynamic_cast<DesignCanvas&>(item("designCanvas")); }

    // Points of the window.
    QPoint centreOf(const QString& name);
    QPoint table(const QString& name, const QString& column = {});
    /// Scrolls the design to it. `part` is as for DesignCanvas::rectOf; for "key" the point is before the first part.
    QPoint htable(const QString& name, const QString& part = {});

    /// Scrolls the item into view first.
    void click(const QString& name);
    void click(QPoint point, Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton);
    /// Presses and moves, and leaves the button down.
    void hold(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});
    void moveTo(QPoint point);
    void release();
    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});
    /// Picks something up, and only then looks for the target, as the design may scroll meanwhile.
    void carry(QPoint from, const QString& name, const QString& part = {});
    void drop(QPoint from, const QString& name, const QString& part = {});
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void type(const QString& text);
    /// Types over what a field holds, and presses Enter.
    void fill(const QString& name, const QString& text);
    /// Lets layouts and painting catch up too.
    void settle();

    void openExample(const QString& name) { click(name); }

private:
    PrivateHome home_;
    std::unique_ptr<MainWindow> main_;
    QPoint pointer_;
    Qt::KeyboardModifiers modifiers_;
};

/// The bookshop example, in a window that has room for all of its cards.
class Bookshop : public Driver {
public:
    Bookshop() : Driver({1500, 900}) { openExample("bookshop"); }
};

} // namespace rowsmith::ui
