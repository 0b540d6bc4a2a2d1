#pragma once

#include "model/project.h"

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith::diagram {

/// A shape, a line or a label of a draw.io page.
struct Cell {
    std::string text; ///< Without markup. Its lines end in \n.
    bool underlined = false;
    bool ruled = false; ///< The text has a rule or a table in it, which sets a title apart.
    std::string style;
    bool isEdge = false;
    Position at; ///< On the page. For an edge's label, x runs from -1 at the source to 1 at the target.
    double width = 0;
    double height = 0;
    const Cell* parent = nullptr;
    std::vector<const Cell*> children;
    const Cell* source = nullptr;
    const Cell* target = nullptr;
    Position sourcePoint; ///< Where an end lies that is fixed to no shape.
    Position targetPoint;

    /// "1" for a bare word, and nothing where the style does not have it.
    std::optional<std::string_view> styleOf(std::string_view name) const;
    bool hasShape(std::string_view shape) const { return styleOf(shape) || styleOf("shape") == shape; }
};

using Page = std::deque<Cell>;

/// Takes a plain or compressed file, a bare graph model, or an SVG export with the diagram in it.
std::deque<Page> readPages(std::string_view text, const std::string& place);

} // namespace rowsmith::diagram
