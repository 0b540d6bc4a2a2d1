#include "app/window/tutorials/stage.h"

#include "app/window/canvas/design_canvas.h"
#include "app/window/canvas/source_canvas.h"
#include "app/window/canvas/source_painting.h"
#include "app/window/session/qt_text.h"

#include <QGuiApplication>
#include <QQuickItem>
#include <QQuickWindow>

#include <algorithm>

namespace rowsmith::ui {
namespace {

using tutorials::Spot;

constexpr double readableZoom = 0.75;

bool isOurs(const QQuickItem& item) {
    return item.objectName() == "tutorialCard";
}

QList<QQuickItem*> topmostFirst(const QQuickItem& parent) {
    QList<QQuickItem*> children = parent.childItems();
    std::ranges::stable_sort(children, {}, &QQuickItem::z);
    std::ranges::reverse(children);
    return children;
}

QQuickItem* search(QQuickItem* item, const std::function<bool(const QQuickItem&)>& test) {
    if (!item->isVisible() || isOurs(*item))
        return nullptr;
    if (test(*item))
        return item;
    for (QQuickItem* child : topmostFirst(*item)) {
        if (QQuickItem* found = search(child, test))
            return found;
    }
    return nullptr;
}

QString textOf(const QQuickItem& item) {
    return item.property("text").toString();
}

/// By its objectName, or else a button by its text. A label is no control, so it cannot be taken for one.
QQuickItem* named(QQuickItem* root, const QString& name) {
    const auto isNamed = [&](const QQuickItem& item) {
        return item.objectName() == name || (item.inherits("QQuickPopupItem") && item.parent()->objectName() == name);
    };
    if (QQuickItem* found = search(root, isNamed))
        return found;
    return search(root, [&](const QQuickItem& item) {
        return item.inherits("QQuickAbstractButton") && textOf(item).remove('&') == name;
    });
}

bool isModal(const QQuickItem& popupItem) {
    return popupItem.parent()->property("modal").toBool();
}

/// A text field's boundingRect() is only that of its text.
QRectF wholeOf(const QQuickItem& item) {
    return {QPointF(), item.size()};
}

QRectF shownPart(const QQuickItem& item, const QRectF& rect) {
    QRectF shown = item.mapRectToScene(rect & wholeOf(item));
    for (const QQuickItem* parent = item.parentItem(); parent; parent = parent->parentItem()) {
        if (parent->clip())
            shown &= parent->mapRectToScene(wholeOf(*parent));
    }
    constexpr double leastToAimAt = 6;
    return shown.height() < leastToAimAt ? QRectF() : shown;
}

QString canvasOf(const Spot& spot) {
    return spot.kind == Spot::Kind::Table ? "sourceCanvas" : "designCanvas";
}

QRectF rectIn(const QQuickItem& item, const Spot& spot) {
    if (spot.kind == Spot::Kind::Control)
        return wholeOf(item);
    if (const auto* source = qobject_cast<const SourceCanvas*>(&item))
        return source->rectOf(qt(spot.name), qt(spot.part));
    return dynamic_cast<const DesignCanvas&>(item).rectOf(qt(spot.name), qt(spot.part));
}

void revealTable(SourceCanvas& canvas, const Spot& spot) {
    if (rectIn(canvas, spot).isEmpty()) {
        canvas.setNeighboursOnly(false);
        canvas.setKeysOnly(false);
    }
    if (!spot.part.empty() && canvas.zoom() < legibleZoom)
        canvas.zoomBy(readableZoom / canvas.zoom());
    const QRectF rect = rectIn(canvas, spot);
    if (!rect.isEmpty() && !canvas.boundingRect().contains(rect))
        canvas.centreOn(canvas.visibleWorld().topLeft() + rect.center() / canvas.zoom());
}

/// How far to scroll a view of this height so that the rectangle shows.
double overhang(const QRectF& rect, double height) {
    constexpr double margin = 8;
    return rect.top() < 0           ? rect.top() - margin
           : rect.bottom() > height ? std::min(rect.bottom() - height + margin, rect.top())
                                    : 0;
}

void revealControl(const QQuickItem& item) {
    for (QQuickItem* pane = item.parentItem(); pane; pane = pane->parentItem()) {
        if (!pane->inherits("QQuickFlickable"))
            continue;
        const auto number = [&](const char* name) { return pane->property(name).toDouble(); };
        if (const double shift = overhang(item.mapRectToItem(pane, wholeOf(item)), pane->height()); shift != 0) {
            const double furthest = std::max(0.0, number("contentHeight") - pane->height());
            pane->setProperty("contentY",
                              std::clamp(number("contentY") + shift, number("originY"), number("originY") + furthest));
        }
    }
}

void close(const QQuickItem& popupItem) {
    QMetaObject::invokeMethod(popupItem.parent(), "close");
}

} // namespace

QQuickItem* Stage::control(const QString& name) const {
    return named(window_.contentItem(), name);
}

QObject* Stage::model(const QString& name) const {
    // Items that a Repeater makes have no parent object, so findChild cannot go all the way.
    QObject* found = nullptr;
    search(window_.contentItem(), [&](const QQuickItem& item) {
        found = item.findChild<QObject*>(name, Qt::FindDirectChildrenOnly);
        return found != nullptr;
    });
    return found;
}

bool Stage::shows(const tutorials::Sight& sight) const {
    QQuickItem* root = sight.control.empty() ? window_.contentItem() : control(qt(sight.control));
    if (root && sight.checked && !root->property("checked").toBool())
        return false;
    const QString words = qt(sight.reads);
    return root &&
           search(root, [&](const QQuickItem& item) { return words.isEmpty() || textOf(item).contains(words); });
}

std::vector<QQuickItem*> Stage::popups() const {
    std::vector<QQuickItem*> found;
    for (const QQuickItem* layer : window_.contentItem()->childItems()) {
        for (QQuickItem* item : layer->inherits("QQuickOverlay") ? topmostFirst(*layer) : QList<QQuickItem*>()) {
            // The popup of a short job holds input back without showing.
            if (item->inherits("QQuickPopupItem") && item->isVisible() && item->opacity() > 0 && !isOurs(*item))
                found.push_back(item);
        }
    }
    return found;
}

QQuickItem* Stage::dialog() const {
    for (QQuickItem* popup : popups()) {
        if (isModal(*popup))
            return popup;
    }
    return nullptr;
}

QQuickItem* Stage::reachable(const QString& name) const {
    for (QQuickItem* popup : popups()) {
        if (QQuickItem* found = named(popup, name); found || isModal(*popup))
            return found;
    }
    return control(name);
}

Stage::Place Stage::locate(const Spot& spot) const {
    QQuickItem* item = reachable(spot.kind == Spot::Kind::Control ? qt(spot.name) : canvasOf(spot));
    return item ? Place{item, shownPart(*item, rectIn(*item, spot))} : Place{};
}

void Stage::reveal(const Spot& spot) const {
    QQuickItem* item = locate(spot).item;
    if (!item || item->size().isEmpty())
        return;
    if (spot.kind == Spot::Kind::Control) {
        revealControl(*item);
    } else if (auto* source = qobject_cast<SourceCanvas*>(item)) {
        revealTable(*source, spot);
    } else if (auto* design = qobject_cast<DesignCanvas*>(item)) {
        design->scrollToPart(qt(spot.name), qt(spot.part));
    }
}

void Stage::click(const Place& place) const {
    // A menu that was left open would take the click, or lie over its place.
    for (const QQuickItem* popup : popups()) {
        if (popup->isAncestorOf(place.item) || isModal(*popup))
            break;
        close(*popup);
    }
    const QPointF point = place.rect.center();
    const auto send = [&](QEvent::Type type, Qt::MouseButtons held) {
        QMouseEvent event(type, point, point, window_.mapToGlobal(point), Qt::LeftButton, held, Qt::NoModifier);
        QCoreApplication::sendEvent(&window_, &event);
    };
    send(QEvent::MouseButtonPress, Qt::LeftButton);
    send(QEvent::MouseButtonRelease, Qt::NoButton);
}

void Stage::fill(const Place& place, const QString& text) const {
    place.item->forceActiveFocus();
    QMetaObject::invokeMethod(place.item, "selectAll");
    const auto press = [&](int key, const QString& typed) {
        for (const QEvent::Type type : {QEvent::KeyPress, QEvent::KeyRelease}) {
            QKeyEvent event(type, key, Qt::NoModifier, typed);
            QCoreApplication::sendEvent(&window_, &event);
        }
    };
    press(Qt::Key_unknown, text);
    press(Qt::Key_Return, {});
}

void Stage::askForFrame() const {
    window_.update();
}

void Stage::closeDialog() const {
    if (const QQuickItem* popup = dialog())
        close(*popup);
}

} // namespace rowsmith::ui
