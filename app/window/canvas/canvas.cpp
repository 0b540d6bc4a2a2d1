#include "app/window/canvas/canvas.h"

#include "app/window/canvas/drawing.h"

#include <QCursor>
#include <QGuiApplication>
#include <QPainter>
#include <QStyleHints>

#include <algorithm>
#include <cmath>
#include <limits>

namespace rowsmith::ui {
namespace {

constexpr qsizetype mostPictureBytes = 96 << 20;
/// How long a frame may go on remaking pictures for a new zoom.
constexpr qint64 sharpeningMs = 5;
/// And making those of cards that have none, which are blank meanwhile.
constexpr qint64 firstPicturesMs = 20;
constexpr double shadowPixels = 3;
constexpr double zoomStep = 1.25;
/// What CanvasHint.qml takes with three lines, and its margin.
constexpr double hintRoom = 64;

/// How far to shift a span so that it lies within [0, room], or at least starts there.
double shiftInto(double start, double end, double room) {
    return std::max(-start, std::min(0.0, room - end));
}

} // namespace

Canvas::Canvas(QQuickItem* parent) : QQuickPaintedItem(parent) {
    setOpaquePainting(true);
    setAcceptedMouseButtons(Qt::LeftButton | Qt::MiddleButton | Qt::RightButton);
    setAcceptHoverEvents(true);
    setActiveFocusOnTab(true);
}

void Canvas::componentComplete() {
    QQuickPaintedItem::componentComplete();
    const auto repaint = [this] { update(); };
    connect(&document(), &Document::changed, this, &Canvas::refresh);
    connect(&document(), &Document::assessed, this, &Canvas::refresh);
    connect(&selection(), &Selection::changed, this, repaint);
    connect(&selection(), &Selection::revealRequested, this, &Canvas::reveal);
    connect(theme_, &Theme::changed, this, &Canvas::forgetPictures);
    connect(carry_, &Carry::changed, this, repaint);
    refresh();
}

QRectF Canvas::toView(const QRectF& world) const {
    return {toView(world.topLeft()).toPoint(), (world.size() * zoom_).toSize()};
}

void Canvas::setView(double zoom, QPointF offset) {
    zoom_ = zoom;
    // On whole pixels, so that lines and pictures stay sharp.
    offset_ = constrained(offset).toPoint();
    update();
    emit viewChanged();
}

void Canvas::zoomAt(QPointF view, double zoom) {
    zoom = std::clamp(zoom, 0.01, 2.5);
    setView(zoom, view - toWorld(view) * zoom);
}

void Canvas::centreOn(QPointF world) {
    setView(zoom_, boundingRect().center() - world * zoom_);
}

void Canvas::bringIntoView(const QRectF& world) {
    const QRectF view = toView(world).adjusted(-12, -12, 12, 12);
    const QPointF shift(shiftInto(view.left(), view.right(), width()), shiftInto(view.top(), view.bottom(), height()));
    if (!shift.isNull())
        setView(zoom_, offset_ + shift);
}

void Canvas::setHint(const QString& hint, Qt::CursorShape cursor, const QRectF& card) {
    setCursor(cursor);
    const double beneath = height() - toView(card).bottom();
    const bool atTop = !card.isEmpty() && beneath < hintRoom && beneath < toView(card).top();
    if (hint == hint_ && atTop == hintAtTop_)
        return;
    hint_ = hint;
    hintAtTop_ = atTop;
    emit hintChanged();
}

void Canvas::paint(QPainter* painter) {
    if (pictureBytes_ > mostPictureBytes) {
        pictures_.clear();
        pictureBytes_ = 0;
    }
    painter->fillRect(boundingRect().toAlignedRect(), colors().canvas);
    paintWorld(*painter);
    frameTime_.invalidate();
    if (std::exchange(behind_, false))
        QMetaObject::invokeMethod(this, [this] { update(); }, Qt::QueuedConnection);
}

void Canvas::drawCard(QPainter& painter, int card, const QRectF& world,
                      const std::function<void(QPainter&)>& paintCard) {
    const QRectF view = toView(world);
    const QSizeF size = view.size() + QSizeF(0, shadowPixels);
    const double ratio = painter.deviceTransform().m11();
    Picture& picture = pictures_[card];
    if (picture.zoom != zoom_ || picture.image.size() != (size * ratio).toSize()) {
        if (!frameTime_.isValid())
            frameTime_.start();
        if (frameTime_.hasExpired(picture.image.isNull() ? firstPicturesMs : sharpeningMs)) {
            behind_ = true;
            if (picture.image.isNull())
                painter.fillRect(view, colors().surface);
            else
                painter.drawImage(QRectF(view.topLeft(), size), picture.image);
            return;
        }
        pictureBytes_ -= picture.image.sizeInBytes();
        picture = {pictureOf(size, ratio, paintCard), zoom_};
        pictureBytes_ += picture.image.sizeInBytes();
    }
    painter.drawImage(view.topLeft(), picture.image);
}

QImage Canvas::pictureOf(QSizeF size, double ratio, const std::function<void(QPainter&)>& paintCard) const {
    QImage image((size * ratio).toSize(), QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(ratio);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    const QRectF frame(0, 0, size.width(), size.height() - shadowPixels);
    fillRounded(painter, frame.adjusted(1, 4, -1, 2), cardRadius * zoom_, QColor(10, 16, 32, 16));
    fillRounded(painter, frame, cardRadius * zoom_, colors().surface);
    painter.save();
    painter.scale(zoom_, zoom_);
    paintCard(painter);
    painter.restore();
    strokeRounded(painter, frame, cardRadius * zoom_, QPen(faded(colors().strongBorder, 0.75)));
    return image;
}

void Canvas::forgetPictures() {
    pictures_.clear();
    pictureBytes_ = 0;
    update();
}

void Canvas::drawOutline(QPainter& painter, const QRectF& world, bool selected) const {
    const QRectF view = toView(world);
    const double radius = cardRadius * zoom_;
    if (selected) {
        strokeRounded(painter, view.adjusted(-1, -1, 1, 1), radius + 1, QPen(colors().accent, 2));
    } else {
        strokeRounded(painter, view.adjusted(-4, -4, 4, 4), radius + 4, QPen(faded(colors().accent, 0.22), 4));
        strokeRounded(painter, view, radius, QPen(colors().accent));
    }
}

std::optional<int> Canvas::cardTowards(const std::vector<QRectF>& cards, int from, QPointF direction) const {
    const QPointF origin = from >= 0 ? cards[from].topLeft() : visibleWorld().topLeft();
    std::optional<int> best;
    double least = std::numeric_limits<double>::infinity();
    for (int card = 0; card < std::ssize(cards); ++card) {
        const QPointF step = cards[card].topLeft() - origin;
        const double along = QPointF::dotProduct(step, direction);
        if (cards[card].isEmpty() || (from >= 0 && along <= 1))
            continue;
        const double distance = std::abs(along) + 3 * (step - along * direction).manhattanLength();
        if (distance < least) {
            least = distance;
            best = card;
        }
    }
    return best;
}

QPointF Canvas::directionOf(int key) {
    return {double(key == Qt::Key_Right) - double(key == Qt::Key_Left),
            double(key == Qt::Key_Down) - double(key == Qt::Key_Up)};
}

bool Canvas::asksForMenu(const QKeyEvent& event) {
    return event.key() == Qt::Key_Menu || (event.key() == Qt::Key_F10 && event.modifiers() == Qt::ShiftModifier);
}

bool Canvas::isDrag(QPointF from, QPointF to) {
    return (to - from).manhattanLength() >= QGuiApplication::styleHints()->startDragDistance() / 2.0;
}

void Canvas::wheelEvent(QWheelEvent* event) {
    if (event->modifiers() & Qt::ControlModifier) {
        zoomAt(event->position(), zoom_ * std::pow(zoomStep, event->angleDelta().y() / 120.0));
        return;
    }
    const QPointF step = event->pixelDelta().isNull() ? event->angleDelta() * 0.75 : event->pixelDelta();
    setView(zoom_, offset_ + (event->modifiers() & Qt::ShiftModifier ? step.transposed() : step));
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (carry_->active() && key == Qt::Key_Space)
        carry_->nextWay();
    else if (key == Qt::Key_Escape)
        selection().clear();
    else if (key == Qt::Key_Plus || key == Qt::Key_Equal)
        zoomBy(zoomStep);
    else if (key == Qt::Key_Minus)
        zoomBy(1 / zoomStep);
    else if (key == Qt::Key_PageDown || key == Qt::Key_PageUp)
        setView(zoom_, offset_ + QPointF(0, height() * (key == Qt::Key_PageUp ? 0.85 : -0.85)));
    else if (key == Qt::Key_Return || key == Qt::Key_Enter)
        session_->openDialog("PlaceDialog");
    else
        event->ignore();
}

void Canvas::hoverLeaveEvent(QHoverEvent* /*event*/) {
    setHint({}, Qt::ArrowCursor);
}

} // namespace rowsmith::ui
