#pragma once

#include "app/window/canvas/source_diagram.h"
#include "app/window/look/palette.h"

#include <QTransform>

#include <vector>

class QPainter;

namespace rowsmith::ui {

/// Below this zoom columns are too small to read, so the pointer takes a card as a whole.
constexpr double legibleZoom = 0.5;
/// Below this one a card shows only its title, and lines have no crow's feet.
constexpr double columnsZoom = 0.36;
/// Below this one a card is a plain box.
constexpr double titlesZoom = 0.14;

/// What the design does with a table, as far as its card shows it.
struct TableMarks {
    int hue = 0;           ///< It has the same one in the design.
    bool unplaced = false; ///< The design neither holds it nor leaves it behind.
    bool relational = false;
    std::vector<int> searched; ///< Columns that a search index has.

    bool operator==(const TableMarks&) const = default;
};

/// In the card's own coordinates.
void paintTableCard(QPainter& painter, const Palette& colors, const Table& table, const Card& card, double zoom,
                    const TableMarks& marks);

/// Hairlines, which are quick.
void paintEdges(QPainter& painter, const std::vector<const Edge*>& edges, const QTransform& toView, const QRectF& view,
                const QColor& color, const QColor& ground);

void paintStrongEdge(QPainter& painter, const Edge& edge, const QTransform& toView, const QColor& color,
                     const QColor& ground);

void paintGrid(QPainter& painter, const QTransform& toView, const QRectF& view, const QColor& color);

} // namespace rowsmith::ui
