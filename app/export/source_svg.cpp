#include "app/export/diagrams.h"
#include "app/export/svg.h"
#include "app/window/canvas/source_diagram.h"
#include "model/diagram/arrange.h"
#include "model/index_list.h"
#include "model/wording.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

namespace ink = svg::ink;

/// `at` is on the card's side, and `next` further along the line.
void drawFoot(svg::Drawing& drawing, QPointF at, QPointF next, Cardinality cardinality) {
    const double away = next.x() > at.x() ? 1 : -1;
    const auto point = [&](double along, double across) { return at + QPointF(along * away, across); };
    if (cardinality == Cardinality::ZeroOrMany)
        drawing.line({point(0, -5), point(9, 0), point(0, 5)});
    else
        drawing.line({point(6, -5), point(6, 5)});
    if (cardinality == Cardinality::One)
        drawing.line({point(10, -5), point(10, 5)});
    else
        drawing.circle(point(13, 0), 3);
}

void drawColumn(svg::Drawing& drawing, const Table& table, int index, QRectF row) {
    const bool primary = contains(table.primaryKey, index);
    const bool foreign =
        std::ranges::any_of(table.foreignKeys, [&](const ForeignKey& key) { return contains(key.columns, index); });
    if (primary || foreign)
        drawing.text(row, primary ? "PK" : "FK", {9, primary ? ink::key : ink::accent, true});
    row.setLeft(row.left() + 20);
    const Column& column = table.columns[index];
    row.setLeft(row.left() + drawing.text(row, column.name, {.size = 11}) + 6);
    if (row.width() > 30)
        drawing.text(row, typeName(column.type), {.size = 9, .colour = ink::muted, .alignRight = true});
}

void drawTable(svg::Drawing& drawing, const Table& table, const Card& card, const QRectF& rect) {
    drawing.box(rect, ink::paper, ink::border);
    drawing.box({rect.x() + 1, rect.y() + 1, rect.width() - 2, cardHeaderHeight - 2}, ink::panel, ink::none, 5);
    QRectF row(rect.x() + 8, rect.y(), rect.width() - 16, cardHeaderHeight);
    const double used =
        table.rows ? drawing.text(row, countText(*table.rows), {.size = 10, .colour = ink::muted, .alignRight = true})
                   : 0;
    drawing.text(row.adjusted(0, 0, -used - 4, 0), table.name, {.bold = true});
    row = {row.left(), row.bottom(), row.width(), cardRowHeight};
    for (const int column : card.columns) {
        drawColumn(drawing, table, column, row);
        row.translate(0, cardRowHeight);
    }
    if (card.moreColumns > 0)
        drawing.text(row.adjusted(20, 0, 0, 0), fmt::format("{} more", card.moreColumns), {10, ink::muted});
}

} // namespace

std::string sourceSvg(const Project& project) {
    const ui::SourceDiagram diagram(project.schema, placeMissingTables(*project.schema, *project.positions), {});
    svg::Drawing drawing;
    for (const ui::Edge& edge : diagram.edges())
        drawing.line(edge.points, !edge.relationship.identifying);
    for (const auto& [relationship, points, bounds] : diagram.edges()) {
        drawFoot(drawing, points.front(), points[1], relationship.childEnd);
        drawFoot(drawing, points.back(), points[points.size() - 2], relationship.parentEnd);
    }
    for (int table = 0; table < std::ssize(project.schema->tables); ++table)
        drawTable(drawing, project.schema->tables[table], diagram.card(table), diagram.rects()[table]);
    return drawing.finish("The source's tables");
}

} // namespace rowsmith
