#include "app/window/canvas/source_diagram.h"

#include "app/window/canvas/edge_router.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <span>

namespace rowsmith::ui {
namespace {

constexpr double gatheredColumnStep = cardWidth + 100;
constexpr double gatheredRowGap = 32;

Card cardShowing(const Table& table, Detail detail) {
    if (detail == Detail::Usual)
        return cardOf(table);
    if (detail == Detail::Title)
        return {.height = cardHeaderHeight};
    std::set<int> keys(table.primaryKey.begin(), table.primaryKey.end());
    for (const ForeignKey& key : table.foreignKeys)
        keys.insert(key.columns.begin(), key.columns.end());
    Card card;
    for (int column = 0; column < std::ssize(table.columns); ++column) {
        if (detail == Detail::All || (keys.contains(column) && card.columns.size() + 1 < mostCardRows))
            card.columns.push_back(column);
        else
            ++card.moreColumns;
    }
    card.height =
        cardHeaderHeight + (card.columns.size() + (card.moreColumns > 0 ? 1 : 0)) * cardRowHeight + cardBottomPadding;
    return card;
}

} // namespace

SourceDiagram::SourceDiagram(Shared<Schema> schema, const Positions& positions, const DiagramView& view)
    : schema_(std::move(schema)) {
    for (const Table& table : schema_->tables) {
        const auto exception = view.exceptions.find(table.name);
        const Card& card = cards_.emplace_back(
            cardShowing(table, exception == view.exceptions.end() ? view.detail : exception->second));
        const auto found = positions.find(table.name);
        const Position position = found == positions.end() ? Position{} : found->second;
        rects_.emplace_back(position.x, position.y, card.width, card.height);
    }
    for (const Relationship& relationship : relationships(*schema_))
        edges_.push_back({.relationship = relationship});

    std::vector<int> centres;
    for (const std::string& name : view.centres) {
        if (const auto table = schema_->findTable(name))
            centres.push_back(*table);
    }
    if (!centres.empty())
        gatherAround(centres);
    route({});
}

void SourceDiagram::gatherAround(const std::vector<int>& centres) {
    const std::set<int> inner(centres.begin(), centres.end());
    std::set<int> placed = inner;
    std::vector<int> parents;
    std::vector<int> children;
    for (const Edge& edge : edges_) {
        const Relationship& line = edge.relationship;
        if (inner.contains(line.child) && placed.insert(line.parent).second)
            parents.push_back(line.parent);
        if (inner.contains(line.parent) && placed.insert(line.child).second)
            children.push_back(line.child);
    }
    std::ranges::fill(rects_, QRectF());
    const auto perColumn = static_cast<size_t>(std::max(4.0, std::ceil(std::sqrt(placed.size()))));
    const auto stack = [&](const std::vector<int>& tables, int firstColumn, int step) {
        for (size_t first = 0; first < tables.size(); first += perColumn, firstColumn += step) {
            const auto column = std::span(tables).subspan(first, std::min(perColumn, tables.size() - first));
            double y = 0;
            for (const int table : column)
                y -= (cards_[table].height + gatheredRowGap) / 2;
            for (const int table : column) {
                rects_[table] = {firstColumn * gatheredColumnStep, y, cardWidth, cards_[table].height};
                y += cards_[table].height + gatheredRowGap;
            }
        }
        return firstColumn;
    };
    stack(parents, -1, -1);
    stack(children, stack(centres, 0, 1), 1);
}

QRectF SourceDiagram::bounds() const {
    QRectF all = std::accumulate(rects_.begin(), rects_.end(), QRectF(), std::bit_or());
    for (const Edge& edge : edges_)
        all |= edge.bounds;
    return all;
}

QRectF SourceDiagram::rowRect(int table, int column) const {
    const std::vector<int>& columns = cards_[table].columns;
    const auto row = std::ranges::find(columns, column);
    if (row == columns.end() || rects_[table].isEmpty())
        return {};
    return {rects_[table].left(), rects_[table].top() + cardHeaderHeight + (row - columns.begin()) * cardRowHeight,
            cardWidth, cardRowHeight};
}

void SourceDiagram::moveTables(const std::vector<int>& tables, QPointF step) {
    for (const int table : tables)
        rects_[table].translate(step);
    route(tables);
}

double SourceDiagram::portY(int table, const std::vector<int>& columns) const {
    const QRectF row = columns.empty() ? QRectF() : rowRect(table, columns.front());
    return row.isEmpty() ? rects_[table].top() + cardHeaderHeight / 2 : row.center().y();
}

void SourceDiagram::route(const std::vector<int>& moved) {
    std::vector<bool> wanted(rects_.size(), moved.empty());
    for (const int table : moved)
        wanted[table] = true;
    EdgeRouter router(rects_);
    for (Edge& edge : edges_) {
        const Relationship& line = edge.relationship;
        if ((!wanted[line.child] && !wanted[line.parent]) || rects_[line.child].isEmpty() ||
            rects_[line.parent].isEmpty())
            continue;
        const ForeignKey& key = schema_->tables[line.child].foreignKeys[line.key];
        Port from{line.child, portY(line.child, key.columns)};
        Port to{line.parent, portY(line.parent, key.references)};
        if (from.card == to.card && from.y == to.y) {
            from.y += 7;
            to.y -= 7;
        }
        edge.points = router.route(from, to);
        edge.bounds = edge.points.boundingRect().adjusted(-6, -6, 6, 6);
    }
}

SourceHit SourceDiagram::hit(QPointF point, double reach, const std::vector<int>& raised) const {
    const auto top =
        std::find_if(raised.rbegin(), raised.rend(), [&](int table) { return rects_[table].contains(point); });
    if (top != raised.rend())
        return hitCard(*top, point);
    for (int table = static_cast<int>(rects_.size()) - 1; table >= 0; --table) {
        if (rects_[table].contains(point))
            return hitCard(table, point);
    }
    for (int index = 0; reach > 0 && index < std::ssize(edges_); ++index) {
        const QPolygonF& points = edges_[index].points;
        for (int i = 1; i < points.size(); ++i) {
            if (QRectF(points[i - 1], points[i]).normalized().adjusted(-reach, -reach, reach, reach).contains(point))
                return {SourceHit::Part::Edge, edges_[index].relationship.child, index};
        }
    }
    return {};
}

SourceHit SourceDiagram::hitCard(int table, QPointF point) const {
    using Part = SourceHit::Part;
    const QPointF inside = point - rects_[table].topLeft();
    if (inside.y() <= cardHeaderHeight) {
        if (inside.x() < headerButtonWidth)
            return {Part::Fold, table};
        return {inside.x() > cardWidth - headerButtonWidth ? Part::Handle : Part::Header, table};
    }
    const Card& card = cards_[table];
    const auto row = static_cast<size_t>((inside.y() - cardHeaderHeight) / cardRowHeight);
    if (row < card.columns.size())
        return {Part::Column, table, card.columns[row]};
    return {card.moreColumns > 0 ? Part::More : Part::Header, table};
}

} // namespace rowsmith::ui
