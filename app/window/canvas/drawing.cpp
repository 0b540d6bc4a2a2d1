#include "app/window/canvas/drawing.h"

#include "app/window/look/icons.h"
#include "app/window/look/theme.h"

#include <QFontMetricsF>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace rowsmith::ui {

void fillRounded(QPainter& painter, const QRectF& rect, double radius, const QColor& color) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawRoundedRect(rect, radius, radius);
}

void strokeRounded(QPainter& painter, const QRectF& rect, double radius, const QPen& pen) {
    const double half = pen.widthF() / 2;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(pen);
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(rect.adjusted(half, half, -half, -half), radius - half, radius - half);
}

void fillHeader(QPainter& painter, QSizeF card, double height, const QColor& color) {
    painter.save();
    painter.setClipRect(QRectF(0, 0, card.width(), height));
    fillRounded(painter, {{0, 0}, card}, cardRadius, color);
    painter.restore();
}

double drawLabel(QPainter& painter, const QRectF& rect, const QString& text, const QFont& font, const QColor& color,
                 Qt::Alignment alignment) {
    const QFontMetricsF metrics(font);
    QString shown = text;
    double width = metrics.horizontalAdvance(text);
    if (width > rect.width() + 0.5) {
        shown = metrics.elidedText(text, Qt::ElideRight, rect.width());
        width = metrics.horizontalAdvance(shown);
    }
    const double share = alignment == Qt::AlignRight ? 1 : alignment == Qt::AlignHCenter ? 0.5 : 0;
    painter.setFont(font);
    painter.setPen(color);
    painter.drawText(QPointF(rect.left() + share * (rect.width() - width), rect.center().y() + metrics.capHeight() / 2),
                     shown);
    return width;
}

double drawPill(QPainter& painter, const QRectF& room, const QString& text, const QColor& color, const QString& icon) {
    const QFont font = Theme::captionFont();
    const double lead = icon.isEmpty() ? 6 : 20;
    const double width = lead + QFontMetricsF(font).horizontalAdvance(text) + 6;
    const QRectF pill(room.right() - width, room.center().y() - 9, width, 18);
    fillRounded(painter, pill, 9, faded(color, 0.15));
    if (!icon.isEmpty())
        drawIcon(painter, {pill.left() + 11, pill.center().y()}, icon, color, 12);
    drawLabel(painter, pill.adjusted(lead, 0, 0, 0), text, font, color);
    return width;
}

void drawIcon(QPainter& painter, QPointF centre, const QString& name, const QColor& color, double size) {
    const double scale = painter.deviceTransform().m11();
    const int pixels = std::max(1, static_cast<int>(std::lround(size * scale)));
    const double side = pixels / scale;
    const QPointF corner = QPointF(((centre - QPointF(side, side) / 2) * scale).toPoint()) / scale;
    painter.drawImage(QRectF(corner, QSizeF(side, side)), iconImage(name, color, pixels));
}

} // namespace rowsmith::ui
