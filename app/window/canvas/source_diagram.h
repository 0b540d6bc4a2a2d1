#pragma once

#include "model/diagram/card.h"
#include "model/project.h"
#include "model/relationships.h"

#include <QPolygonF>
#include <QRectF>

#include <map>
#include <string>
#include <vector>

namespace rowsmith::ui {

/// How much of a table its card shows.
enum class Detail { Title, Keys, Usual, All };

/// How the user is looking at the diagram. None of it is saved.
struct DiagramView {
    Detail detail = Detail::Usual;
    std::map<std::string, Detail> exceptions; ///< By table.
    /// If not empty, only these tables and their neighbours show, gathered round them.
    std::vector<std::string> centres;
};

struct Edge {
    Relationship relationship;
    QPolygonF points; ///< From the child to the parent. Empty if either is hidden.
    QRectF bounds;
};

/// What lies at a point of the diagram.
struct SourceHit {
    enum class Part { Nothing, Header, Fold, Handle, Column, More, Edge };

    Part part = Part::Nothing;
    int table = -1;
    int index = -1; ///< The column or the edge.

    bool operator==(const SourceHit&) const = default;
};

/// The geometry of the ER diagram, in world coordinates.
class SourceDiagram {
public:
    SourceDiagram() = default;
    SourceDiagram(Shared<Schema> schema, const Positions& positions, const DiagramView& view);

    const Schema& schema() const { return *schema_; }
    /// One for each table; empty if it is hidden.
    const std::vector<QRectF>& rects() const { return rects_; }
    const Card& card(int table) const { return cards_[table]; }
    const std::vector<Edge>& edges() const { return edges_; }
    QRectF bounds() const;
    /// Empty if the column has no row.
    QRectF rowRect(int table, int column) const;

    /// Reroutes only their own lines.
    void moveTables(const std::vector<int>& tables, QPointF step);

    /// `reach` is how far from a line still counts as on it. Tables in `raised` lie above the others.
    SourceHit hit(QPointF point, double reach, const std::vector<int>& raised) const;

private:
    void gatherAround(const std::vector<int>& centres);
    /// An empty `moved` stands for all tables.
    void route(const std::vector<int>& moved);
    double portY(int table, const std::vector<int>& columns) const;
    SourceHit hitCard(int table, QPointF point) const;

    Shared<Schema> schema_;
    std::vector<Card> cards_;
    std::vector<QRectF> rects_;
    std::vector<Edge> edges_;
};

/// The width of the fold button at the left of a card's header, and of the handle at its right.
constexpr double headerButtonWidth = 30;

} // namespace rowsmith::ui
