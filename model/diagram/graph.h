#pragma once

#include "model/progress.h"
#include "model/project.h"

#include <utility>
#include <vector>

namespace rowsmith::diagram {

constexpr double columnGap = 90; ///< Room for lines and their crow's feet.
constexpr double rowGap = 36;

/// Cards of one width and the lines between them: each pair once, and none from a card to itself.
struct Graph {
    std::vector<double> heights;
    std::vector<std::pair<int, int>> edges;

    int size() const { return static_cast<int>(heights.size()); }
};

/// A rough place for each card's centre, from Graphviz's sfdp. Cards may overlap.
std::vector<Position> forceDirectedCentres(const Graph& graph);

/// Top left corners, in tidy columns.
std::vector<Position> stackInColumns(const Graph& graph, const Progress& progress);

} // namespace rowsmith::diagram
