#include "app/window/canvas/source_painting.h"

#include "app/window/canvas/drawing.h"
#include "app/window/look/theme.h"
#include "app/window/session/qt_text.h"
#include "model/index_list.h"
#include "model/wording.h"

#include <QFontMetricsF>
#include <QPainter>
#include <QPainterPath>
#include <QTextOption>

#include <algorithm>
#include <cmath>

namespace rowsmith::ui {
namespace {

constexpr size_t mostRoundedEdges = 120;

/// A title that is still legible when the card is small on screen.
QFont titleFontAt(double zoom) {
    QFont font = Theme::strongFont();
    font.setPixelSize(std::max(font.pixelSize(), static_cast<int>(10.5 / zoom)));
    return font;
}

void paintColumn(QPainter& painter, const Palette& colors, const Table& table, int index, const QRectF& row,
                 bool searched) {
    const Column& column = table.columns[index];
    const auto holdsIt = [index](const std::vector<int>& columns) { return std::ranges::count(columns, index) > 0; };
    const bool primary = holdsIt(table.primaryKey);
    if (primary)
        drawIcon(painter, {16, row.center().y()}, "key", colors.primaryKey, 13);
    else if (std::ranges::any_of(table.foreignKeys, holdsIt, &ForeignKey::columns))
        drawIcon(painter, {16, row.center().y()}, "link", colors.accent, 13);
    else if (searched)
        drawIcon(painter, {16, row.center().y()}, "search", colors.hue(1), 13);

    QFont font = Theme::smallFont();
    font.setWeight(primary ? QFont::DemiBold : QFont::Normal);
    const QRectF room = row.adjusted(headerButtonWidth, 0, -10, 0);
    const double used = drawLabel(painter, room, qt(column.name), font, colors.text) + 8;
    font = Theme::captionFont();
    font.setWeight(QFont::Normal);
    if (room.width() - used > 28)
        drawLabel(painter, room.adjusted(used, 0, 0, 0), qt(nameOf(column.type.kind)) + (column.nullable ? "?" : ""),
                  font, colors.faintText, Qt::AlignRight);
}

QPolygonF onPixels(const QPolygonF& world, const QTransform& toView) {
    QPolygonF points = toView.map(world);
    for (QPointF& point : points)
        point = {std::floor(point.x()) + 0.5, std::floor(point.y()) + 0.5};
    return points;
}

QPainterPath rounded(const QPolygonF& points, double radius) {
    QPainterPath path(points.front());
    for (int i = 1; i + 1 < points.size(); ++i) {
        const auto towards = [&](QPointF other) {
            const double length = (other - points[i]).manhattanLength();
            return length == 0 ? points[i] : points[i] + (other - points[i]) * std::min(0.5, radius / length);
        };
        path.lineTo(towards(points[i - 1]));
        path.quadTo(points[i], towards(points[i + 1]));
    }
    path.lineTo(points.back());
    return path;
}

void paintFoot(QPainter& painter, QPointF end, QPointF next, Cardinality cardinality, double zoom) {
    const QPointF out(next.x() > end.x() ? zoom : -zoom, 0);
    const QPointF across(0, 5 * zoom);
    const auto bar = [&](double at) { painter.drawLine(end + out * at - across, end + out * at + across); };
    if (cardinality == Cardinality::ZeroOrMany) {
        painter.drawLine(end + out * 10, end - across);
        painter.drawLine(end + out * 10, end + across);
    } else {
        bar(6);
    }
    if (cardinality == Cardinality::One)
        bar(10);
    else
        painter.drawEllipse(end + out * 13.5, 3.2 * zoom, 3.2 * zoom);
}

void paintFeet(QPainter& painter, const Edge& edge, const QPolygonF& points, double zoom, const QRectF& view) {
    if (view.contains(points.front()))
        paintFoot(painter, points.front(), points[1], edge.relationship.childEnd, zoom);
    if (view.contains(points.back()))
        paintFoot(painter, points.back(), points[points.size() - 2], edge.relationship.parentEnd, zoom);
}

} // namespace

void paintTableCard(QPainter& painter, const Palette& colors, const Table& table, const Card& card, double zoom,
                    const TableMarks& marks) {
    const bool unplaced = marks.unplaced;
    // A table gets its colour by joining the design.
    const QColor hue = unplaced ? colors.strongBorder : colors.hue(marks.hue);
    const QSizeF size(card.width, card.height);
    const QFont title = titleFontAt(zoom);
    if (zoom < columnsZoom) {
        fillHeader(painter, size, 10, hue);
        const QRectF room(8, 12, card.width - 16, card.height - 14);
        painter.setFont(title);
        painter.setPen(colors.text);
        // A space of no width lets the name break between its words.
        const QString name = qt(table.name).replace('_', "_\u200B");
        QTextOption wrapped(Qt::AlignCenter);
        wrapped.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        if (painter.boundingRect(room, name, wrapped).height() <= room.height())
            painter.drawText(room, name, wrapped);
        else
            drawLabel(painter, {room.x(), 0, room.width(), card.height}, qt(table.name), title, colors.text,
                      Qt::AlignHCenter);
        return;
    }
    fillHeader(painter, size, cardHeaderHeight, faded(hue, 0.09));
    fillHeader(painter, size, 3, hue);
    const bool folded = card.height <= cardHeaderHeight;
    drawIcon(painter, {16, cardHeaderHeight / 2}, folded ? "chevron-right" : "chevron-down", colors.faintText, 12);
    const QRectF header(headerButtonWidth, 0, card.width - 2 * headerButtonWidth, cardHeaderHeight);
    drawIcon(painter, {card.width - headerButtonWidth / 2, cardHeaderHeight / 2}, "arrow-right", colors.faintText, 13);
    const double used = drawLabel(painter, header, qt(table.name), title, colors.text) + 8;
    const QString note = unplaced           ? "not in the design"
                         : marks.relational ? "stays in SQL"
                         : table.rows       ? qt(counted(*table.rows, "row"))
                                            : QString();
    if (QFontMetricsF(Theme::captionFont()).horizontalAdvance(note) < header.width() - used)
        drawLabel(painter, header, note, Theme::captionFont(),
                  unplaced           ? colors.warning
                  : marks.relational ? colors.hue(3)
                                     : colors.faintText,
                  Qt::AlignRight);

    QRectF row(0, cardHeaderHeight, card.width, cardRowHeight);
    for (const int column : card.columns) {
        paintColumn(painter, colors, table, column, row, contains(marks.searched, column));
        row.translate(0, cardRowHeight);
    }
    if (card.moreColumns > 0)
        drawLabel(painter, row.adjusted(headerButtonWidth, 0, 0, 0), qt(counted(card.moreColumns, "more column")),
                  Theme::captionFont(), colors.accent);
}

void paintEdges(QPainter& painter, const std::vector<const Edge*>& edges, const QTransform& toView, const QRectF& view,
                const QColor& color, const QColor& ground) {
    const double zoom = toView.m11();
    const bool few = edges.size() <= mostRoundedEdges;
    painter.setPen(QPen(color, 1));
    painter.setBrush(Qt::NoBrush);
    painter.setRenderHint(QPainter::Antialiasing, few);
    for (const Edge* edge : edges) {
        const QPolygonF points = onPixels(edge->points, toView);
        if (few) {
            painter.drawPath(rounded(points, 8 * zoom));
            continue;
        }
        for (int i = 1; i < points.size(); ++i) {
            const QRectF stretch = QRectF(points[i - 1], points[i]).normalized().adjusted(-0.5, -0.5, 0.5, 0.5);
            if (stretch.intersects(view))
                painter.fillRect((stretch & view).toRect(), color);
        }
    }
    if (zoom < columnsZoom && !few)
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(ground);
    for (const Edge* edge : edges)
        paintFeet(painter, *edge, onPixels(edge->points, toView), zoom, view.adjusted(-40, -20, 40, 20));
}

void paintStrongEdge(QPainter& painter, const Edge& edge, const QTransform& toView, const QColor& color,
                     const QColor& ground) {
    const QPolygonF points = onPixels(edge.points, toView);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(color, 1.7));
    painter.setBrush(Qt::NoBrush);
    painter.drawPath(rounded(points, 8 * toView.m11()));
    painter.setBrush(ground);
    paintFeet(painter, edge, points, toView.m11(), points.boundingRect().adjusted(-1, -1, 1, 1));
}

void paintGrid(QPainter& painter, const QTransform& toView, const QRectF& view, const QColor& color) {
    double step = 24 * toView.m11();
    while (step < 20)
        step *= 2;
    const int columns = static_cast<int>(view.width() / step) + 2;
    const int rows = static_cast<int>(view.height() / step) + 2;
    const QPointF first(std::fmod(toView.dx(), step), std::fmod(toView.dy(), step));
    QPolygon dots;
    dots.reserve(columns * rows);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column)
            dots << (first + QPointF(column, row) * step).toPoint();
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(QPen(color, 1));
    painter.drawPoints(dots);
}

} // namespace rowsmith::ui
