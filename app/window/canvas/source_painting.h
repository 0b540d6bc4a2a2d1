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

/// In the card's own coordinates. `unplaced` marks a table that the design neither holds nor leaves behind.
void paintTableCard(QPainter& painter, const Palette& colors, const Table& table, const Card& card, double zoom,
                    bool unplaced);

/// Hairlines, which are quick.
void paintEdges(QPainter& painter, const std::vector<const Edge*>& edges, const QTransform& toView, const QRectF& view,
                const QColor& color, const QColor& ground);

void paintStrongEdge(QPainter& painter, const Edge& edge, const QTransform& toView, const QColor& color,
                     const QColor& ground);

void paintGrid(QPainter& painter, const QTransform& toView, const QRectF& view, const QColor& color);

} // namespace rowsmith::ui
