#include "app/window/canvas/edge_router.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

namespace rowsmith::ui {
namespace {

constexpr double stub = 22; ///< Room for a crow's foot.
constexpr double laneWidth = 8;
constexpr double clearance = 8;
constexpr double channel = 46; ///< How far beyond the stub a line may turn.
constexpr double longestDetour = 500;
constexpr int lanesTried = 13;

struct Gap {
    double top;
    double bottom;
};

/// The level gap between the cards that takes a line from `one` to `other` the least out of its way.
std::optional<Gap> nearestGap(std::vector<QRectF> cards, double one, double other) {
    const double low = std::min(one, other);
    const double high = std::max(one, other);
    std::erase_if(cards, [&](const QRectF& card) {
        return card.bottom() < low - 2 * longestDetour || card.top() > high + 2 * longestDetour;
    });
    std::ranges::sort(cards, {}, &QRectF::top);
    std::optional<Gap> best;
    double least = longestDetour;
    const auto consider = [&](Gap gap) {
        const double detour = std::max({0.0, gap.top - high, low - gap.bottom});
        if (gap.top <= gap.bottom && detour < least) {
            least = detour;
            best = gap;
        }
    };
    double top = std::numeric_limits<double>::lowest();
    for (const QRectF& card : cards) {
        consider({top, card.top() - clearance});
        top = std::max(top, card.bottom() + clearance);
    }
    consider({top, std::numeric_limits<double>::max()});
    return best;
}

bool blocks(const std::vector<QRectF>& cards, double y) {
    return std::ranges::any_of(
        cards, [y](const QRectF& card) { return y > card.top() - clearance && y < card.bottom() + clearance; });
}

} // namespace

QPolygonF EdgeRouter::route(Port from, Port to) {
    const QRectF& one = cards_[from.card];
    const QRectF& other = cards_[to.card];
    if (other.left() - one.right() >= 2 * stub)
        return routeAcross({one.right(), from.y}, {other.left(), to.y}, to);
    if (one.left() - other.right() >= 2 * stub)
        return routeAcross({one.left(), from.y}, {other.right(), to.y}, to);

    // One stands above the other, so the line leaves and comes back on one side.
    const bool onLeft = std::abs(one.left() - other.left()) < std::abs(one.right() - other.right());
    const double near =
        onLeft ? std::min(one.left(), other.left()) - stub : std::max(one.right(), other.right()) + stub;
    const double far = near + (onLeft ? -channel : channel);
    const double x = takeLane(upright_, near, std::min(near, far), std::max(near, far), from.y, to.y, to);
    return QList<QPointF>{{onLeft ? one.left() : one.right(), from.y},
                          {x, from.y},
                          {x, to.y},
                          {onLeft ? other.left() : other.right(), to.y}};
}

QPolygonF EdgeRouter::routeAcross(QPointF start, QPointF end, Port to) {
    const double left = std::min(start.x(), end.x()) + stub;
    const double right = std::max(start.x(), end.x()) - stub;
    const std::vector<QRectF> between = cardsBetween(left, right);
    const auto turnNear = [&](QPointF port, double one, double other) {
        const double least = port.x() < left ? left : std::max(left, right - channel);
        const double most = std::min(right, least + channel);
        return takeLane(upright_, (least + most) / 2, least, most, one, other, to);
    };
    const auto withOneTurn = [&](QPointF port) {
        if (std::abs(start.y() - end.y()) < 0.5)
            return QPolygonF(QList<QPointF>{start, end});
        const double x = turnNear(port, start.y(), end.y());
        return QPolygonF(QList<QPointF>{start, {x, start.y()}, {x, end.y()}, end});
    };
    if (!blocks(between, start.y()))
        return withOneTurn(end);
    const auto gap = blocks(between, end.y()) ? nearestGap(between, start.y(), end.y()) : std::nullopt;
    if (!gap)
        return withOneTurn(start);

    const double inset = std::min(laneWidth, (gap->bottom - gap->top) / 2);
    const double wanted = std::min(std::max(end.y(), gap->top + inset), gap->bottom - inset);
    const double y = takeLane(level_, wanted, gap->top, gap->bottom, left, right, to);
    const double first = turnNear(start, start.y(), y);
    const double second = turnNear(end, y, end.y());
    return QList<QPointF>{start, {first, start.y()}, {first, y}, {second, y}, {second, end.y()}, end};
}

std::vector<QRectF> EdgeRouter::cardsBetween(double left, double right) const {
    std::vector<QRectF> found;
    for (const QRectF& card : cards_) {
        if (card.right() > left && card.left() < right && !card.isEmpty())
            found.push_back(card);
    }
    return found;
}

double EdgeRouter::takeLane(Lanes& lanes, double wanted, double least, double most, double one, double other, Port to) {
    const Stretch stretch{std::min(one, other) - laneWidth, std::max(one, other) + laneWidth, to.card, to.y};
    const auto isInTheWay = [&](const Stretch& taken) {
        return taken.low < stretch.high && stretch.low < taken.high && (taken.card != to.card || taken.y != to.y);
    };
    const int nearest = static_cast<int>(std::lround(wanted / laneWidth));
    for (int attempt = 0; attempt < lanesTried; ++attempt) {
        const int lane = nearest + (attempt % 2 == 0 ? -attempt / 2 : attempt / 2 + 1);
        const double position = lane * laneWidth;
        if (position >= least && position <= most && std::ranges::none_of(lanes[lane], isInTheWay)) {
            lanes[lane].push_back(stretch);
            return position;
        }
    }
    return wanted;
}

} // namespace rowsmith::ui
