#pragma once

#include "app/tutorials/tutorial.h"

#include <QRectF>
#include <QString>

#include <vector>

class QQuickItem;
class QQuickWindow;

namespace rowsmith::ui {

/// The window as a tutorial sees and works it. It knows controls by their objectNames and texts, and never sees the
/// tutorial's own card.
class Stage {
public:
    /// It is good until the window next changes.
    struct Place {
        QQuickItem* item = nullptr; ///< The control, or the canvas.
        QRectF rect;                ///< The part that shows, in the window; empty while it is scrolled away.
    };

    explicit Stage(QQuickWindow& window) : window_(window) {}

    /// The topmost visible one, even beneath a dialog.
    QQuickItem* control(const QString& name) const;
    /// A view-model of the workspace, by its objectName.
    QObject* model(const QString& name) const;
    bool shows(const tutorials::Sight& sight) const;
    /// The topmost dialog's item; null if there is none.
    QQuickItem* dialog() const;

    /// Its item is null if the window has no such thing, or a dialog keeps the user from it.
    Place locate(const tutorials::Spot& spot) const;
    /// Scrolls and zooms until it can be seen and taken.
    void reveal(const tutorials::Spot& spot) const;

    void click(const Place& place) const;
    /// Types over what the field holds, and presses Enter.
    void fill(const Place& place, const QString& text) const;
    void closeDialog() const;
    void askForFrame() const;

private:
    std::vector<QQuickItem*> popups() const;
    QQuickItem* reachable(const QString& name) const;

    QQuickWindow& window_;
};

} // namespace rowsmith::ui
