#include "app/export/diagrams.h"
#include "app/export/svg.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rowsmith {
namespace {

namespace ink = svg::ink;

constexpr double cardWidth = 320;
constexpr double gap = 24;
constexpr double inset = 10;
constexpr double headerHeight = 48;
constexpr double lineHeight = 17;
constexpr svg::Font small{10, ink::muted};

/// Ink and ground for key parts.
constexpr std::array<std::pair<std::string_view, std::string_view>, 4> hues{
    {{"#2456c4", "#e4ecfc"}, {"#14724f", "#dff3ea"}, {"#93620a", "#fbefd5"}, {"#8a3ab3", "#f2e6f9"}}};

/// Draws a card's frame and its header, and returns where its body starts.
double paintHeader(svg::Drawing& drawing, const QRectF& card, std::string_view ground, const std::string& title,
                   const std::string& facts) {
    drawing.box(card, ink::paper, ink::border);
    drawing.box({card.topLeft() + QPointF(1, 1), QSizeF(cardWidth - 2, headerHeight - 2)}, ground, ink::none, 5);
    const QRectF room(card.left() + inset, card.top() + 6, cardWidth - 2 * inset - 8, 20);
    drawing.text(room, title, {.size = 13, .bold = true});
    drawing.text({room.bottomLeft(), QSizeF(room.width(), lineHeight)}, facts, small);
    return card.top() + headerHeight + 6;
}

/// A search index, or the tables that stay in SQL.
struct ListCard {
    std::string title;
    std::string facts;
    std::string_view ground;
    std::vector<std::pair<std::string, std::string>> lines; ///< A name, and a remark on it.

    /// Returns the card's height.
    double draw(svg::Drawing& drawing, QPointF corner) const {
        const double height = headerHeight + 14 + lineHeight * static_cast<double>(lines.size());
        QRectF room(corner.x() + inset, paintHeader(drawing, {corner, QSizeF(cardWidth, height)}, ground, title, facts),
                    cardWidth - 2 * inset, lineHeight);
        for (const auto& [name, remark] : lines) {
            const double used = drawing.text(room, remark, {.size = 10, .colour = ink::muted, .alignRight = true});
            drawing.text(room.adjusted(0, 0, -used - 4, 0), name, {.size = 11});
            room.translate(0, lineHeight);
        }
        return height;
    }
};

std::vector<ListCard> outsideCards(const Analysis& analysis) {
    const Layout& layout = analysis.layout;
    std::vector<ListCard> cards;
    for (size_t i = 0; i < layout.searchIndexes.size(); ++i) {
        const SearchIndexLayout& index = layout.searchIndexes[i];
        const SearchIndexSize& size = analysis.searchSizes[i];
        cards.push_back(
            {index.name,
             fmt::format("search index · {} · {}", counted(size.documents, "document"), bytesText(size.storedBytes)),
             hues[1].second});
        for (const int column : index.columns) {
            const Table& table = analysis.schema().tables[index.table];
            cards.back().lines.emplace_back(table.name + '.' + table.column(column).name,
                                            typeName(table.column(column).type));
        }
    }
    if (!layout.relational.empty())
        cards.push_back({"Stays in SQL",
                         fmt::format("{} · {}", counted(static_cast<double>(layout.relational.size()), "table"),
                                     bytesText(analysis.relationalBytes)),
                         hues[2].second});
    for (const int table : layout.relational)
        cards.back().lines.emplace_back(analysis.schema().tables[table].name,
                                        counted(analysis.scenario->statistics.tables[table].rows, "row"));
    return cards;
}

/// Draws one card from its top down. Grounds lie under what stands on them, so it runs twice: once to measure.
class CardPainter {
public:
    CardPainter(const Analysis& analysis, int htable, QPointF corner)
        : layout_(analysis.layout), htable_(layout_.htables[htable]), size_(analysis.sizes[htable]), corner_(corner),
          familyHeights_(htable_.families.size()) {}

    /// Returns the card's height.
    double draw(svg::Drawing& drawing) {
        svg::Drawing trial;
        paint(trial);
        paint(drawing);
        return height_;
    }

private:
    QRectF line(double indent, double height = lineHeight) {
        y_ += height;
        return {corner_.x() + inset + indent, y_ - height, cardWidth - 2 * inset - indent - 8, height};
    }

    void paint(svg::Drawing& drawing) {
        y_ = paintHeader(drawing, {corner_, QSizeF(cardWidth, height_)}, ink::accentSoft, htable_.name,
                         fmt::format("{} · {} · {}", counted(size_.rows, "row"), bytesText(size_.storedBytes),
                                     counted(std::ceil(size_.regions), "region")));
        if (!htable_.nodes.empty())
            paintKey(drawing);
        for (int family = 0; family < std::ssize(htable_.families); ++family)
            paintFamily(drawing, family);
        height_ = y_ - corner_.y() + 4;
    }

    void paintKey(svg::Drawing& drawing) {
        constexpr double labelWidth = 30;
        constexpr double chipLine = 24;
        const RowKeyLayout& key = htable_.nodes.front().key;
        std::vector<std::string> parts;
        if (key.salt.buckets > 0)
            parts.push_back(fmt::format("salt ×{}", key.salt.buckets));
        for (const KeyField& field : key.fields)
            parts.push_back(fieldName(layout_, htable_, 0, field) + (field.codec.descending ? " ↓" : ""));
        QRectF room = line(labelWidth, chipLine);
        drawing.text(room.translated(-labelWidth, 0), "key", small);
        for (size_t i = 0; i < parts.size(); ++i) {
            const auto [colour, ground] = hues[i % hues.size()];
            const svg::Font font{11, colour};
            const double wanted = svg::textWidth(parts[i], font) + 12;
            if (i > 0 && wanted > room.width())
                room = line(labelWidth, chipLine);
            const QRectF chip(room.left(), room.top() + 2, std::min(wanted, room.width()), chipLine - 4);
            drawing.box(chip, ground, ink::none, 4);
            drawing.text(chip.adjusted(6, 0, -5, 0), parts[i], font);
            room.setLeft(chip.right() + 4);
        }
        y_ += 6;
    }

    void paintFamily(svg::Drawing& drawing, int family) {
        const double top = y_;
        drawing.box({corner_.x() + inset, top, cardWidth - 2 * inset, familyHeights_[family]}, ink::panel, ink::border,
                    5);
        const QRectF title = line(8, 22);
        const double used = drawing.text(title, bytesText(size_.families[family].storedBytes),
                                         {.size = 10, .colour = ink::muted, .alignRight = true});
        drawing.text(title.adjusted(0, 0, -used - 4, 0), "family " + htable_.families[family].name, small);
        for (int node = 0; node < std::ssize(htable_.nodes); ++node) {
            if (htable_.nodes[node].parent < 0)
                paintMember(drawing, family, node, 8);
        }
        familyHeights_[family] = y_ + 6 - top;
        y_ += 12;
    }

    void paintMember(svg::Drawing& drawing, int family, int index, double indent) {
        constexpr double deepest = 56;
        const Node& node = htable_.nodes[index];
        const bool shows = std::ranges::count(node.cells, family, &CellLayout::family) > 0;
        if (shows) {
            const QRectF title = line(indent, 20);
            const double used = drawing.text(title, node.isHome ? "unmatched" : nameOf(node.kind),
                                             {.size = 10, .colour = ink::accent, .alignRight = true});
            drawing.text(title.adjusted(0, 0, -used - 4, 0), node.alias, {.size = 11, .bold = true});
            paintColumns(drawing, family, node, indent);
        }
        for (const int child : node.children)
            paintMember(drawing, family, child, std::min(deepest, indent + (shows ? 12 : 0)));
    }

    void paintColumns(svg::Drawing& drawing, int family, const Node& node, double indent) {
        constexpr int mostLines = 4;
        QRectF room = line(indent, 14);
        std::string text;
        int lines = 1;
        for (const CellLayout& cell : node.cells) {
            if (cell.family != family || cell.column < 0)
                continue;
            const std::string& name = cell.codec.column->name;
            text += text.empty() ? "" : ", ";
            if (!text.empty() && lines < mostLines && svg::textWidth(text + name + ", ", small) > room.width()) {
                drawing.text(room, text, small);
                text.clear();
                room = line(indent, 14);
                ++lines;
            }
            text += name;
        }
        drawing.text(room, text.empty() ? "only its key" : text, small);
    }

    const Layout& layout_;
    const HTableLayout& htable_;
    const HTableSize& size_;
    QPointF corner_;
    std::vector<double> familyHeights_;
    double height_ = 0;
    double y_ = 0;
};

} // namespace

std::string designSvg(const Analysis& analysis) {
    const int count = static_cast<int>(analysis.layout.htables.size());
    std::vector<double> columns(std::max(3, static_cast<int>(std::sqrt(count))));
    svg::Drawing drawing;
    const auto place = [&](const auto& draw) {
        const auto shortest = std::ranges::min_element(columns);
        *shortest +=
            draw(QPointF(static_cast<double>(shortest - columns.begin()) * (cardWidth + gap), *shortest)) + gap;
    };
    for (int htable = 0; htable < count; ++htable)
        place([&](QPointF corner) { return CardPainter(analysis, htable, corner).draw(drawing); });
    for (const ListCard& card : outsideCards(analysis))
        place([&](QPointF corner) { return card.draw(drawing, corner); });
    return drawing.finish("The design " + analysis.design->name);
}

} // namespace rowsmith
