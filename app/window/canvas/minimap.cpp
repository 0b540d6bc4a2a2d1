#include "app/window/canvas/minimap.h"

#include "app/window/canvas/drawing.h"

#include <QPainter>

#include <algorithm>

namespace rowsmith::ui {

Minimap::Minimap(QQuickItem* parent) : QQuickPaintedItem(parent) {
    setAcceptedMouseButtons(Qt::LeftButton);
}

void Minimap::componentComplete() {
    QQuickPaintedItem::componentComplete();
    connect(canvas_, &Canvas::viewChanged, this, &Minimap::followView);
    connect(canvas_, &SourceCanvas::diagramChanged, this, &Minimap::followDiagram);
    followDiagram();
}

void Minimap::followDiagram() {
    bounds_ = canvas_->diagram().bounds();
    tables_ = {};
    followView();
}

void Minimap::followView() {
    const bool needed = !bounds_.isEmpty() && !canvas_->visibleWorld().contains(bounds_);
    if (std::exchange(needed_, needed) != needed)
        emit changed();
    update();
}

QTransform Minimap::toMap() const {
    const double scale = std::min(width() / bounds_.width(), height() / bounds_.height());
    const QPointF offset = boundingRect().center() - bounds_.center() * scale;
    return {scale, 0, 0, scale, offset.x(), offset.y()};
}

void Minimap::paint(QPainter* painter) {
    if (bounds_.isEmpty())
        return;
    const QTransform transform = toMap();
    if (tables_.isNull()) {
        const double ratio = painter->deviceTransform().m11();
        tables_ = QImage((size() * ratio).toSize(), QImage::Format_ARGB32_Premultiplied);
        tables_.setDevicePixelRatio(ratio);
        tables_.fill(Qt::transparent);
        QPainter inner(&tables_);
        inner.setRenderHint(QPainter::Antialiasing);
        // One grey serves both themes.
        for (const QRectF& rect : canvas_->diagram().rects())
            inner.fillRect(transform.mapRect(rect), faded(lightPalette().faintText, 0.6));
    }
    painter->drawImage(0, 0, tables_);
    const QRectF view = transform.mapRect(canvas_->visibleWorld()) & boundingRect();
    fillRounded(*painter, view, 2, faded(canvas_->colors().accent, 0.12));
    strokeRounded(*painter, view, 2, QPen(canvas_->colors().accent));
}

void Minimap::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
    canvas_->centreOn(toMap().inverted().map(event->position()));
}

} // namespace rowsmith::ui
