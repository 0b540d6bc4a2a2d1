#pragma once

#include <QPolygonF>
#include <QRectF>

#include <unordered_map>
#include <vector>

namespace rowsmith::ui {

/// Where a line meets a card: at this height, on whichever side suits.
struct Port {
    int card = 0;
    double y = 0;
};

/// Routes lines at right angles through the gaps between cards. It remembers its lines, so that only those that end at
/// the same port share a lane.
class EdgeRouter {
public:
    /// An empty rectangle is a card that is not shown. The vector must outlive the router.
    explicit EdgeRouter(const std::vector<QRectF>& cards) : cards_(cards) {}

    /// From a side of one card to a side of the other. The first and last stretches are level and have room for a
    /// crow's foot.
    QPolygonF route(Port from, Port to);

private:
    struct Stretch {
        double low;
        double high;
        int card;
        double y;
    };
    using Lanes = std::unordered_map<int, std::vector<Stretch>>;

    QPolygonF routeAcross(QPointF start, QPointF end, Port to);
    /// The cards that a line between these two x would meet.
    std::vector<QRectF> cardsBetween(double left, double right) const;
    /// Takes the free lane within [least, most] that is nearest to `wanted`, for a stretch from `one` to `other`.
    static double takeLane(Lanes& lanes, double wanted, double least, double most, double one, double other, Port to);

    const std::vector<QRectF>& cards_;
    Lanes upright_;
    Lanes level_;
};

} // namespace rowsmith::ui
