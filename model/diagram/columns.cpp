#include "model/diagram/card.h"
#include "model/diagram/graph.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

// sfdp says which cards belong near each other. They are then stacked in columns, which is compact and cannot
// overlap, and a small diagram is annealed until few lines cross each other or pass behind a card.

namespace rowsmith::diagram {
namespace {

constexpr double pitch = cardWidth + columnGap;
constexpr int mostForceDirected = 5000;
constexpr int mostAnnealed = 150;

/// The cards of each column, from the top.
using Columns = std::vector<std::vector<int>>;

double stackHeight(const Graph& graph, const std::vector<int>& cards) {
    double height = 0;
    for (const int card : cards)
        height += graph.heights[card] + rowGap;
    return height;
}

/// Each column is centred on y = 0.
void findCentres(const Graph& graph, const Columns& columns, std::vector<Position>& centres) {
    for (size_t column = 0; column < columns.size(); ++column) {
        double top = -stackHeight(graph, columns[column]) / 2;
        for (const int card : columns[column]) {
            centres[card] = {static_cast<double>(column) * pitch, top + (graph.heights[card] + rowGap) / 2};
            top += graph.heights[card] + rowGap;
        }
    }
}

/// Cuts the cards, from left to right, into columns of about one height.
Columns firstColumns(const Graph& graph, std::vector<int> cards, const std::vector<Position>& rough, int count) {
    std::ranges::stable_sort(cards, {}, [&](int card) { return rough[card].x; });
    const double share = stackHeight(graph, cards) / count;
    Columns columns(count);
    double passed = 0;
    for (const int card : cards) {
        const double height = graph.heights[card] + rowGap;
        columns[static_cast<size_t>((passed + height / 2) / share)].push_back(card);
        passed += height;
    }
    for (auto& column : columns)
        std::ranges::stable_sort(column, {}, [&](int card) { return rough[card].y; });
    return columns;
}

double side(Position from, Position to, Position point) {
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

/// How untidy a diagram is, in pixels of line.
class Untidiness {
public:
    Untidiness(const Graph& graph, double goodHeight) : graph_(graph), goodHeight_(goodHeight), at_(graph.size()) {}

    /// May stop counting once past `enough`.
    double operator()(const Columns& columns, double enough) {
        findCentres(graph_, columns, at_);
        double cost = 0;
        for (const auto& column : columns)
            cost += 3 * std::max(0.0, stackHeight(graph_, column) - goodHeight_);
        for (const auto& [one, other] : graph_.edges)
            cost += lineCost(columns, one, other);
        for (size_t i = 0; i < graph_.edges.size() && cost <= enough; ++i) {
            for (size_t j = 0; j < i; ++j)
                cost += cross(graph_.edges[i], graph_.edges[j]) ? 350 : 0;
        }
        return cost;
    }

private:
    double lineCost(const Columns& columns, int one, int other) const {
        if (at_[one].x > at_[other].x)
            std::swap(one, other);
        const Position from = at_[one];
        const Position to = at_[other];
        if (from.x == to.x) {
            // A line within a column goes round the side, which suits only neighbours.
            const double between = std::abs(to.y - from.y) - (graph_.heights[one] + graph_.heights[other]) / 2;
            return pitch + 60 + 2.5 * between;
        }
        double cost = std::sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
        for (auto column = static_cast<size_t>(from.x / pitch) + 1; column * pitch < to.x; ++column) {
            const double y = from.y + (to.y - from.y) * (column * pitch - from.x) / (to.x - from.x);
            const auto hides = [&](int card) { return std::abs(at_[card].y - y) < graph_.heights[card] / 2 + 60; };
            cost += std::ranges::any_of(columns[column], hides) ? 500 : 0;
        }
        return cost;
    }

    bool cross(std::pair<int, int> one, std::pair<int, int> other) const {
        const Position a = at_[one.first];
        const Position b = at_[one.second];
        const Position c = at_[other.first];
        const Position d = at_[other.second];
        return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
    }

    const Graph& graph_;
    double goodHeight_;
    std::vector<Position> at_;
};

/// Swaps two cards, or moves one.
void disturb(Columns& columns, std::minstd_rand& random) {
    auto& from = columns[random() % columns.size()];
    auto& to = columns[random() % columns.size()];
    if (from.empty())
        return;
    const auto picked = from.begin() + static_cast<long>(random() % from.size());
    if (!to.empty() && random() % 2 == 0) {
        std::swap(*picked, to[random() % to.size()]);
    } else {
        const int card = *picked;
        from.erase(picked);
        to.insert(to.begin() + static_cast<long>(random() % (to.size() + 1)), card);
    }
}

Columns anneal(const Graph& graph, Columns columns, int cards, double goodHeight, const Progress& progress) {
    Untidiness untidiness(graph, goodHeight);
    const auto edges = static_cast<double>(graph.edges.size());
    const int steps = static_cast<int>(std::min(1500.0 * cards, 6e7 / (edges * (edges + 20))));
    // With too few steps to start afresh, it only tidies what sfdp gave.
    const double firstHeat = std::min(500.0, 0.5 * steps / cards);
    std::minstd_rand random(1);
    double cost = untidiness(columns, INFINITY);
    double bestCost = cost;
    Columns best = columns;
    Columns tried;
    for (int step = 0; step < steps; ++step) {
        progress.check();
        const double heat = firstHeat * std::pow(0.04, static_cast<double>(step) / steps);
        const double limit = cost - heat * std::log(static_cast<double>(random()) / std::minstd_rand::max());
        tried = columns;
        disturb(tried, random);
        const double triedCost = untidiness(tried, limit);
        if (triedCost > limit)
            continue;
        std::swap(columns, tried);
        cost = triedCost;
        if (cost < bestCost) {
            bestCost = cost;
            best = columns;
        }
    }
    std::erase(best, std::vector<int>());
    return best;
}

} // namespace

std::vector<Position> stackInColumns(const Graph& graph, const Progress& progress) {
    // Cards with no line come last, and fill the short columns or new ones on the right.
    std::vector<int> numbers(graph.size(), -1);
    std::vector<int> cards;
    Graph linked;
    const auto numberOf = [&](int card) {
        if (numbers[card] < 0) {
            numbers[card] = linked.size();
            cards.push_back(card);
            linked.heights.push_back(graph.heights[card]);
        }
        return numbers[card];
    };
    for (const auto& [one, other] : graph.edges) {
        const int first = numberOf(one);
        linked.edges.emplace_back(first, numberOf(other));
    }

    const double total = std::accumulate(graph.heights.begin(), graph.heights.end(), rowGap * graph.size());
    double height = std::sqrt(total * pitch);
    Columns columns;
    if (!cards.empty()) {
        std::vector<Position> rough(graph.size());
        if (linked.size() <= mostForceDirected) {
            const std::vector<Position> found = forceDirectedCentres(linked);
            progress.check();
            for (size_t i = 0; i < cards.size(); ++i)
                rough[cards[i]] = found[i];
        }
        const int count = std::max(2, static_cast<int>(std::ceil(stackHeight(graph, cards) / height - 0.2)));
        columns = firstColumns(graph, cards, rough, count);
        if (linked.size() <= mostAnnealed)
            columns = anneal(graph, std::move(columns), linked.size(), 1.15 * height, progress);
    }

    std::vector<double> filled;
    for (const auto& column : columns)
        height = std::max(height, filled.emplace_back(stackHeight(graph, column)));
    for (int card = 0; card < graph.size(); ++card) {
        if (numbers[card] >= 0)
            continue;
        const auto roomy =
            std::ranges::find_if(filled, [&](double used) { return used + 0.6 * graph.heights[card] <= height; });
        const auto column = static_cast<size_t>(roomy - filled.begin());
        columns.resize(std::max(columns.size(), column + 1));
        filled.resize(columns.size());
        columns[column].push_back(card);
        filled[column] += graph.heights[card] + rowGap;
    }

    std::vector<Position> corners(graph.size());
    findCentres(graph, columns, corners);
    for (int card = 0; card < graph.size(); ++card)
        corners[card].y -= graph.heights[card] / 2;
    return corners;
}

} // namespace rowsmith::diagram
