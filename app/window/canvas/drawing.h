#pragma once

#include <QColor>
#include <QFont>
#include <QPen>
#include <QRectF>
#include <QString>

class QPainter;

namespace rowsmith::ui {

constexpr double cardRadius = 8;

void fillRounded(QPainter& painter, const QRectF& rect, double radius, const QColor& color);

/// The line lies just inside the rectangle.
void strokeRounded(QPainter& painter, const QRectF& rect, double radius, const QPen& pen);

/// Fills the top of a card, following its corners.
void fillHeader(QPainter& painter, QSizeF card, double height, const QColor& color);

/// One line, cut short to fit, and centred from top to bottom. Returns its width.
double drawLabel(QPainter& painter, const QRectF& rect, const QString& text, const QFont& font, const QColor& color,
                 Qt::Alignment alignment = Qt::AlignLeft);

/// Text on a wash of its colour, against the right edge of `room`. Returns its width.
double drawPill(QPainter& painter, const QRectF& room, const QString& text, const QColor& color,
                const QString& icon = {});

void drawIcon(QPainter& painter, QPointF centre, const QString& name, const QColor& color, double size);

} // namespace rowsmith::ui
