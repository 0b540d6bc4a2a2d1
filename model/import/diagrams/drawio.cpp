#include "model/import/diagrams/diagrams.h"
#include "model/import/diagrams/drawio_cells.h"
#include "model/import/diagrams/pattern.h"
#include "model/import/diagrams/sketch.h"
#include "model/import/diagrams/xml.h"
#include "model/import/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>

// draw.io knows only shapes. A table is a table shape, a list, or a box that lines of the ER kind lead to. In Chen's
// notation its attributes are shapes of their own, and a diamond joins it to other tables.

namespace rowsmith {
namespace {

using namespace diagram;

bool isContainer(const Cell& cell) {
    return cell.hasShape("table") || cell.hasShape("swimlane");
}

bool isTable(const Cell& cell) {
    const auto isRow = [](const Cell* child) { return child->styleOf("portConstraint") || child->hasShape("text"); };
    const bool rows = cell.hasShape("table") || cell.styleOf("childLayout") == "stackLayout" ||
                      (!cell.children.empty() && std::ranges::all_of(cell.children, isRow));
    return isContainer(cell) && rows &&
           std::ranges::none_of(cell.children, [](const Cell* child) { return isContainer(*child); });
}

bool isDiamond(const Cell& cell) {
    return cell.hasShape("rhombus") || cell.hasShape("mxgraph.er.has");
}

bool isOval(const Cell& cell) {
    return cell.hasShape("ellipse") || cell.hasShape("doubleEllipse") || cell.hasShape("mxgraph.er.attribute");
}

bool isBox(const Cell& cell) {
    return !cell.isEdge && !cell.text.empty() && !isDiamond(cell) && !isOval(cell) && !isContainer(cell) &&
           !cell.hasShape("note") && !cell.hasShape("edgeLabel") && (!cell.hasShape("text") || cell.ruled);
}

std::string oneLine(std::string text) {
    std::ranges::replace(text, '\n', ' ');
    return text;
}

Attribute attributeOf(const std::string& text, bool underlined) {
    Attribute attribute = parseAttribute(excerpt(text, longestLine));
    attribute.underlined = underlined;
    return attribute;
}

/// A row's own text and that of its cells.
std::vector<Attribute> attributesInRow(const Cell& row) {
    std::string marks;
    std::string text = row.text;
    bool underlined = row.underlined;
    for (const Cell* cell : row.children) {
        const bool onlyMarks = isOnlyKeyMarks(cell->text);
        if (!cell->text.empty())
            (onlyMarks ? marks : text) += (onlyMarks || text.empty() ? " " : " : ") + oneLine(cell->text);
        underlined |= cell->underlined && !cell->text.empty();
    }
    std::vector<Attribute> attributes;
    const auto lines = trimmedLines(text);
    for (const std::string_view line : lines) {
        Attribute attribute = attributeOf(std::string(line) + marks, underlined && lines.size() == 1);
        if (!attribute.name.empty() && line.find("()") == std::string_view::npos && !line.starts_with("+ method("))
            attributes.push_back(std::move(attribute));
    }
    return attributes;
}

/// One end of an edge, before its shape is known to be an entity.
struct Tip {
    const Cell* shape = nullptr;
    End end;
    bool countsItself = false; ///< A (min, max) label counts how often this end takes part, not its rows.
};

struct Edge {
    std::array<Tip, 2> tips;
    std::string label;
    bool hasCrowsFeet = false;
};

class PageReader {
public:
    PageReader(const Page& page, Sketch& sketch, double top) : page_(page), sketch_(sketch), top_(top) {}

    void read() {
        for (const Cell& cell : page_) {
            if (!cell.isEdge && cell.parent && !cell.parent->isEdge && !tableAround(*cell.parent) &&
                (isTable(cell) || isBox(cell) || isDiamond(cell) || isOval(cell)))
                shapes_.push_back(&cell);
        }
        for (const Cell& cell : page_) {
            if (cell.isEdge)
                readEdge(cell);
        }
        for (const Cell* shape : shapes_) {
            if (isEntity(*shape))
                addEntity(*shape);
        }
        for (const Cell* shape : shapes_) {
            if (entities_.contains(shape)) {
                for (Attribute& attribute : attributesAround(*shape))
                    sketch_.addAttribute(entities_[shape], std::move(attribute));
            }
        }
        for (const Cell* shape : shapes_) {
            if (isDiamond(*shape))
                addDiamond(*shape);
        }
        addDirectLines();
    }

private:
    static const Cell* tableAround(const Cell& cell) {
        const Cell* table = &cell;
        while (table && !isTable(*table))
            table = table->parent;
        return table;
    }

    const Cell* shapeAt(Position point) {
        constexpr double slack = 15;
        searched_ += shapes_.size();
        if (searched_ > mostSearched)
            return nullptr;
        const Cell* best = nullptr;
        for (const Cell* shape : shapes_) {
            const bool near = point.x > shape->at.x - slack && point.x < shape->at.x + shape->width + slack &&
                              point.y > shape->at.y - slack && point.y < shape->at.y + shape->height + slack;
            if (near && (!best || shape->width < best->width))
                best = shape;
        }
        return best;
    }

    Tip tipOf(const Cell* touched, Position point, std::string_view arrow) {
        const Cell* table = touched ? tableAround(*touched) : nullptr;
        Tip tip{table ? table : touched ? touched : shapeAt(point)};
        while (table && touched != table && touched->parent != table)
            touched = touched->parent;
        if (table && touched != table) {
            if (const auto attributes = attributesInRow(*touched); attributes.size() == 1)
                tip.end.attribute = attributes[0].name;
        }
        if (arrow.starts_with("ER")) {
            tip.end.count = arrow.ends_with("any") ? End::Count::Many : End::Count::One;
            if (arrow != "ERone" && arrow != "ERmany")
                tip.end.optional = arrow.starts_with("ERzero");
        } else {
            tip.end.head = arrow != "none" && !arrow.empty();
        }
        return tip;
    }

    void readEdge(const Cell& cell) {
        Edge edge{{tipOf(cell.source, cell.sourcePoint, cell.styleOf("startArrow").value_or("none")),
                   tipOf(cell.target, cell.targetPoint, cell.styleOf("endArrow").value_or("classic"))}};
        auto& [from, to] = edge.tips;
        edge.hasCrowsFeet = from.end.count != End::Count::Unknown || to.end.count != End::Count::Unknown;
        if (!from.shape || !to.shape) {
            if (const Cell* known = from.shape ? from.shape : to.shape; known && (edge.hasCrowsFeet || isTable(*known)))
                sketch_.skip(0, fmt::format("A line from {} leads to no table", excerpt(known->text)));
            return;
        }
        readLabel(edge, cell.text, 0);
        for (const Cell* label : cell.children)
            readLabel(edge, label->text, label->at.x);
        edgesAt_[from.shape].push_back(edges_.size());
        if (to.shape != from.shape)
            edgesAt_[to.shape].push_back(edges_.size());
        edges_.push_back(std::move(edge));
    }

    static void readLabel(Edge& edge, const std::string& text, double along) {
        static const Pattern ratio(R"(^([1nm*])\s*:\s*([1nm*])$)");
        auto& [from, to] = edge.tips;
        const bool toDiamond = isDiamond(*from.shape) || isDiamond(*to.shape);
        Tip& tip = (toDiamond ? isDiamond(*to.shape) : along < 0) ? from : to;
        if (const auto parts = toDiamond ? std::nullopt : ratio.match(text)) {
            if (!edge.hasCrowsFeet) {
                readCount((*parts)[1], from.end);
                readCount((*parts)[2], to.end);
            }
        } else if (End counted = tip.end; readCount(text, counted)) {
            if (tip.end.count == End::Count::Unknown) {
                tip.end = counted;
                tip.countsItself = text.find(',') != std::string::npos;
            }
        } else if (!text.empty()) {
            edge.label = oneLine(text);
        }
    }

    /// The far ends of the edges at a shape.
    std::vector<const Tip*> neighbours(const Cell& shape) {
        std::vector<const Tip*> tips;
        for (const size_t edge : edgesAt_[&shape])
            tips.push_back(&edges_[edge].tips[edges_[edge].tips[0].shape == &shape ? 1 : 0]);
        return tips;
    }

    bool isChenEntity(const Cell& shape) {
        const auto [known, added] = chenEntities_.try_emplace(&shape);
        if (added && isBox(shape))
            known->second = std::ranges::any_of(
                neighbours(shape), [](const Tip* tip) { return isDiamond(*tip->shape) || isOval(*tip->shape); });
        return known->second;
    }

    /// Some draw attributes as boxes too: those that hang on one entity and on nothing else.
    bool isAttribute(const Cell& shape) {
        return isOval(shape) || (isBox(shape) && !isChenEntity(shape) && edgesAt_[&shape].size() == 1 &&
                                 isChenEntity(*neighbours(shape)[0]->shape));
    }

    bool isEntity(const Cell& shape) {
        if (!isBox(shape))
            return isTable(shape);
        const auto ofErKind = [&](size_t edge) { return edges_[edge].hasCrowsFeet; };
        return isChenEntity(shape) || (shape.ruled && shape.text.find('\n') != std::string::npos) ||
               shape.hasShape("mxgraph.er.entityExt") ||
               (!isAttribute(shape) && std::ranges::any_of(edgesAt_[&shape], ofErKind));
    }

    void addEntity(const Cell& shape) {
        static const Pattern stereotype(R"(^(?:<<[^>]*>>|«[^»]*»)\s*)");
        const std::string text = stereotype.replace(shape.text, "");
        const bool listsAttributes = !isTable(shape) && (shape.ruled || !isChenEntity(shape));
        std::string name = listsAttributes ? text.substr(0, text.find('\n')) : oneLine(text);
        if (name.empty())
            name = "table";
        // Namesakes on one page are different tables, and on two pages the same one.
        const int entity = sketch_.entityFor(fmt::format("{} {}", ++namesakes_[name], name));
        entities_[&shape] = entity;
        sketch_.entity(entity).name = name;
        if (!sketch_.entity(entity).position)
            sketch_.entity(entity).position = {shape.at.x, top_ + shape.at.y};

        const Cell below{.text = listsAttributes ? text.substr(std::min(name.size(), text.size())) : ""};
        for (const Cell* row : isTable(shape) ? shape.children : std::vector{&below}) {
            for (Attribute& attribute : row->isEdge ? std::vector<Attribute>() : attributesInRow(*row))
                sketch_.addAttribute(entity, std::move(attribute));
        }
    }

    /// A composite attribute gives its parts.
    std::vector<Attribute> attributesAround(const Cell& owner) {
        std::vector<Attribute> attributes;
        std::vector<const Cell*> reached{&owner};
        for (size_t i = 0; i < reached.size(); ++i) {
            const size_t before = reached.size();
            for (const Tip* tip : neighbours(*reached[i])) {
                if (isAttribute(*tip->shape) && claimed_.insert(tip->shape).second)
                    reached.push_back(tip->shape);
            }
            if (i > 0 && reached.size() == before && !reached[i]->text.empty())
                attributes.push_back(attributeOf(oneLine(reached[i]->text), reached[i]->underlined));
        }
        return attributes;
    }

    End endAt(const Tip& tip) {
        End end = tip.end;
        end.entity = entities_.at(tip.shape);
        return end;
    }

    void addDiamond(const Cell& diamond) {
        std::vector<End> ends;
        bool countThemselves = true;
        for (const Tip* tip : neighbours(diamond)) {
            if (entities_.contains(tip->shape)) {
                ends.push_back(endAt(*tip));
                countThemselves &= tip->countsItself;
            }
        }
        if (countThemselves && ends.size() == 2) {
            std::swap(ends[0].count, ends[1].count);
            std::swap(ends[0].optional, ends[1].optional);
        }
        if (!ends.empty())
            sketch_.addDiamond(oneLine(diamond.text), ends, attributesAround(diamond));
    }

    void addDirectLines() {
        for (const Edge& edge : edges_) {
            if (entities_.contains(edge.tips[0].shape) && entities_.contains(edge.tips[1].shape))
                sketch_.addLine({endAt(edge.tips[0]), endAt(edge.tips[1]), edge.label});
        }
    }

    static constexpr size_t mostSearched = 100'000'000;

    const Page& page_;
    Sketch& sketch_;
    double top_;
    std::vector<const Cell*> shapes_;
    std::vector<Edge> edges_;
    std::unordered_map<const Cell*, std::vector<size_t>> edgesAt_;
    std::unordered_map<const Cell*, bool> chenEntities_;
    std::unordered_map<const Cell*, int> entities_;
    std::unordered_map<std::string, int> namesakes_;
    std::set<const Cell*> claimed_;
    size_t searched_ = 0;
};

} // namespace

bool looksLikeDrawIo(std::string_view text) {
    const std::string root = xmlRootName(text);
    return root == "mxfile" || root == "mxGraphModel" ||
           (root == "svg" && text.find("&lt;mxfile") != std::string_view::npos);
}

Imported readDrawIo(std::string_view text, const std::string& place) {
    Sketch sketch;
    double top = 0;
    for (const Page& page : readPages(text, place)) {
        sketch.startDiagram();
        PageReader(page, sketch, top).read();
        double bottom = 0;
        for (const Cell& cell : page)
            bottom = std::max(bottom, cell.at.y + cell.height);
        top += bottom + 100;
    }
    return sketch.finish();
}

} // namespace rowsmith
