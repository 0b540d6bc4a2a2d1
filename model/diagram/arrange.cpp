#include "model/diagram/arrange.h"

#include "model/diagram/card.h"
#include "model/diagram/graph.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <set>
#include <span>

namespace rowsmith {
namespace {

using diagram::columnGap;
using diagram::Graph;
using diagram::rowGap;

/// The least room that cards placed by people keep around them.
constexpr double leastColumnGap = 40;
constexpr double leastRowGap = 16;
/// Beyond these, placing cards one by one would be slow, and would leave little of the first arrangement.
constexpr int mostPlacedSingly = 100;
constexpr size_t mostAdopted = 5000;

struct Box {
    Position at;
    double height = 0;

    bool crowds(const Box& other) const {
        return std::abs(at.x - other.at.x) < cardWidth + leastColumnGap &&
               at.y < other.at.y + other.height + leastRowGap && other.at.y < at.y + height + leastRowGap;
    }
};

/// A card's number is its place in `tables`.
Graph graphOf(const Schema& schema, const std::vector<int>& tables) {
    Graph graph;
    std::vector<int> numbers(schema.tables.size(), -1);
    for (const int table : tables) {
        numbers[table] = graph.size();
        graph.heights.push_back(cardOf(schema.tables[table]).height);
    }
    std::set<std::pair<int, int>> edges;
    for (const int table : tables) {
        for (const ForeignKey& key : schema.tables[table].foreignKeys) {
            if (key.table != table && numbers[key.table] >= 0)
                edges.insert(std::minmax(numbers[table], numbers[key.table]));
        }
    }
    graph.edges.assign(edges.begin(), edges.end());
    return graph;
}

bool isFree(const Box& box, std::span<const Box> taken) {
    return std::ranges::none_of(taken, [&](const Box& other) { return box.crowds(other); });
}

/// The wanted place, or the nearest free one beside another card.
Position nearestFreePlace(const Box& wanted, const std::vector<Box>& taken) {
    std::vector<Position> places{wanted.at};
    for (const Box& box : taken) {
        for (const double x : {wanted.at.x, box.at.x}) {
            places.push_back({x, box.at.y + box.height + rowGap});
            places.push_back({x, box.at.y - wanted.height - rowGap});
        }
        for (const double y : {wanted.at.y, box.at.y}) {
            places.push_back({box.at.x + cardWidth + columnGap, y});
            places.push_back({box.at.x - cardWidth - columnGap, y});
        }
    }
    std::ranges::stable_sort(places, {}, [&](Position place) {
        return (place.x - wanted.at.x) * (place.x - wanted.at.x) + (place.y - wanted.at.y) * (place.y - wanted.at.y);
    });
    // Amid a large diagram most places are tried, and only the cards of about the same x can be in the way of one.
    const auto left = [](const Box& box) { return box.at.x; };
    std::vector<Box> sorted = taken;
    std::ranges::sort(sorted, {}, left);
    const auto found = std::ranges::find_if(places, [&](Position place) {
        constexpr double reach = cardWidth + leastColumnGap;
        return isFree({place, wanted.height}, {std::ranges::lower_bound(sorted, place.x - reach, {}, left),
                                               std::ranges::upper_bound(sorted, place.x + reach, {}, left)});
    });
    return found == places.end() ? wanted.at : *found;
}

Position rounded(double x, double y) {
    return {std::round(x), std::round(y)};
}

template <typename Items, typename PositionOf>
Position topLeft(const Items& items, const PositionOf& positionOf) {
    Position corner{INFINITY, INFINITY};
    for (const auto& item : items) {
        const Position at = std::invoke(positionOf, item);
        corner = {std::min(corner.x, at.x), std::min(corner.y, at.y)};
    }
    return corner;
}

/// The top of the free space to the right of all the cards.
Position rightOf(const std::vector<Box>& boxes) {
    if (boxes.empty())
        return {};
    const double right = std::ranges::max(boxes, {}, [](const Box& box) { return box.at.x; }).at.x;
    return {right + cardWidth + columnGap, topLeft(boxes, &Box::at).y};
}

void placeAsBlock(const Schema& schema, const std::vector<int>& tables, Position origin, Positions& positions,
                  const Progress& progress) {
    const std::vector<Position> corners = diagram::stackInColumns(graphOf(schema, tables), progress);
    const Position first = topLeft(corners, std::identity());
    for (size_t i = 0; i < tables.size(); ++i) {
        positions[schema.tables[tables[i]].name] =
            rounded(origin.x + corners[i].x - first.x, origin.y + corners[i].y - first.y);
    }
}

std::optional<Position> amongNeighbours(const Schema& schema, int table, const Positions& positions) {
    Position sum;
    int count = 0;
    for (int child = 0; child < std::ssize(schema.tables); ++child) {
        for (const ForeignKey& key : schema.tables[child].foreignKeys) {
            if (child != table && key.table != table)
                continue;
            const auto found = positions.find(schema.tables[child == table ? key.table : child].name);
            if (found != positions.end()) {
                sum = {sum.x + found->second.x, sum.y + found->second.y};
                ++count;
            }
        }
    }
    return count > 0 ? std::optional(rounded(sum.x / count, sum.y / count)) : std::nullopt;
}

std::vector<Box> stretched(std::vector<Box> boxes, double across, double down) {
    const Position first = topLeft(boxes, &Box::at);
    for (Box& box : boxes)
        box.at = rounded((box.at.x - first.x) * across, (box.at.y - first.y) * down);
    return boxes;
}

int countCrowded(const std::vector<Box>& boxes) {
    int count = 0;
    for (auto box = boxes.begin(); box != boxes.end(); ++box)
        count += std::any_of(boxes.begin(), box, [&](const Box& other) { return box->crowds(other); }) ? 1 : 0;
    return count;
}

/// Trades the diagram's area against the share of cards that would still have to move.
std::vector<Box> bestStretched(const std::vector<Box>& boxes, const Progress& progress) {
    std::vector<Box> best;
    double bestCost = INFINITY;
    for (const double across : {1.0, 1.2, 1.4, 1.7, 2.0}) {
        for (const double down : {1.0, 1.2, 1.4, 1.7, 2.0}) {
            if (across * down >= bestCost)
                break;
            progress.check();
            std::vector<Box> tried = stretched(boxes, across, down);
            const double cost = across * down + 8.0 * countCrowded(tried) / static_cast<double>(boxes.size());
            if (cost < bestCost) {
                bestCost = cost;
                best = std::move(tried);
            }
        }
    }
    return best;
}

} // namespace

Positions arrangeTables(const Schema& schema, const Progress& progress) {
    return placeMissingTables(schema, {}, progress);
}

Positions placeMissingTables(const Schema& schema, const Positions& known, const Progress& progress) {
    progress.check();
    Positions positions;
    std::vector<Box> taken;
    std::vector<int> missing;
    for (int i = 0; i < std::ssize(schema.tables); ++i) {
        if (const auto found = known.find(schema.tables[i].name); found != known.end()) {
            positions.insert(*found);
            taken.push_back({found->second, cardOf(schema.tables[i]).height});
        } else {
            missing.push_back(i);
        }
    }
    if (missing.size() > std::min<size_t>(taken.size(), mostPlacedSingly)) {
        placeAsBlock(schema, missing, rightOf(taken), positions, progress);
        return positions;
    }
    const Position aside = rightOf(taken);
    for (const int table : missing) {
        progress.check();
        Box box{amongNeighbours(schema, table, positions).value_or(aside), cardOf(schema.tables[table]).height};
        box.at = nearestFreePlace(box, taken);
        positions[schema.tables[table].name] = box.at;
        taken.push_back(box);
    }
    return positions;
}

Positions adoptPositions(const Schema& schema, const Positions& imported, const Progress& progress) {
    std::vector<std::string> names;
    std::vector<Box> boxes;
    for (const Table& table : schema.tables) {
        const auto found = imported.find(table.name);
        if (found != imported.end() && std::abs(found->second.x) < 1e7 && std::abs(found->second.y) < 1e7) {
            names.push_back(table.name);
            boxes.push_back({found->second, cardOf(table).height});
        }
    }
    if (boxes.empty() || boxes.size() > mostAdopted)
        return arrangeTables(schema, progress);
    boxes = bestStretched(boxes, progress);
    // Generated files put every table on one spot, which is no arrangement to keep.
    if (countCrowded(boxes) > std::min<long>(mostPlacedSingly, std::ssize(boxes) / 2))
        return arrangeTables(schema, progress);

    std::vector<Box> taken;
    std::vector<Box*> crowded;
    for (Box& box : boxes) {
        if (isFree(box, taken))
            taken.push_back(box);
        else
            crowded.push_back(&box);
    }
    for (Box* box : crowded) {
        progress.check();
        box->at = nearestFreePlace(*box, taken);
        taken.push_back(*box);
    }
    Positions positions;
    for (size_t i = 0; i < boxes.size(); ++i)
        positions[names[i]] = boxes[i].at;
    return placeMissingTables(schema, positions, progress);
}

} // namespace rowsmith
