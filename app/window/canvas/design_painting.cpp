#include "app/window/canvas/design_canvas.h"

#include "app/window/canvas/drawing.h"

#include <QPainter>

#include <algorithm>

namespace rowsmith::ui {
namespace {

using Part = DesignHit::Part;

constexpr double partRadius = 6;
constexpr double dimming = 0.65;

} // namespace

void DesignCanvas::paintWorld(QPainter& painter) {
    const QRectF visible = visibleWorld();
    for (int htable = 0; htable < std::ssize(rects_); ++htable) {
        if (!rects_[htable].intersects(visible))
            continue;
        drawCard(painter, htable, rects_[htable], [&](QPainter& inner) {
            paintHTableCard(inner, colors(), document().layout(), htable, cards_[htable], facts_[htable]);
        });
        if (carry().active())
            paintTargets(painter, htable);
        else
            paintMarks(painter, htable);
    }
    if (!outside_.empty() && outsideTop_ < visible.bottom())
        paintOutside(painter);
}

void DesignCanvas::paintOutside(QPainter& painter) {
    const QRectF caption = toView({outside_[0].rect.left(), outsideTop_, 1, outside_[0].rect.top() - outsideTop_ - 8});
    const QRectF room(caption.left(), caption.top(), width() - 2 * caption.left(), caption.height());
    const double used =
        drawLabel(painter, room, "Outside HBase", Theme::captionFont(), colors().mutedText) + Theme::gap;
    painter.fillRect(QRectF(room.left() + used, room.center().y(), room.width() - used, 1).toRect(), colors().border);
    for (int index = 0; index < std::ssize(outside_); ++index) {
        const OutsideCard& card = outside_[index];
        drawCard(painter, -1 - index, card.rect, [&](QPainter& inner) { paintOutsideCard(inner, colors(), card); });
        const bool isHovered = carry().active() && card.target == carry().target();
        if (!carry().active())
            paintOutsideMarks(painter, index);
        else if (!light(painter, card.target, toView(card.rect), isHovered) && !isHovered)
            fillRounded(painter, toView(card.rect), cardRadius * zoom(), faded(colors().canvas, dimming));
    }
}

void DesignCanvas::paintOutsideMarks(QPainter& painter, int card) {
    const OutsideCard& shown = outside_[card];
    if (hovered_.outside == card && hovered_.part == Part::OutsideChip)
        fillRounded(painter, viewRect(hovered_), partRadius * zoom(), faded(colors().accent, 0.1));
    if (!isRelated(shown))
        return;
    const bool own = selection().kind() == (shown.isSql() ? Selection::Kind::Relational : Selection::Kind::SearchIndex);
    drawOutline(painter, shown.rect, own);
    for (const Chip& chip : shown.chips) {
        if (!own && (shown.isSql() ? selection().relatedTables().contains(chip.item)
                                   : selection().relatedColumns().contains({shown.table, chip.item})))
            strokeRounded(painter, toView(chip.rect.translated(shown.rect.topLeft())), 5 * zoom(),
                          QPen(colors().accent));
    }
}

void DesignCanvas::paintMarks(QPainter& painter, int htable) {
    const double radius = partRadius * zoom();
    const auto wash = [&](const DesignHit& hit, double strength) {
        fillRounded(painter, viewRect(hit), radius, faded(colors().accent, strength));
    };
    if (hovered_.htable == htable && hovered_.part != Part::Header && hovered_.part != Part::NewFamily)
        wash(hovered_, 0.07);
    if (!selection().relatedHTables().contains(htable))
        return;
    const Subject& subject = selection().subject();
    const Selection::Kind kind = selection().kind();
    drawOutline(painter, rects_[htable], kind == Selection::Kind::HTable);
    if (kind == Selection::Kind::Family || kind == Selection::Kind::Member) {
        const DesignHit hit{kind == Selection::Kind::Family ? Part::Family : Part::Member, htable, subject.family,
                            subject.node};
        if (const QRectF rect = viewRect(hit); !rect.isEmpty())
            strokeRounded(painter, rect, radius, QPen(colors().accent, 2));
    } else if (subject.htable < 0 && subject.table >= 0) {
        const std::vector<Node>& nodes = document().layout().htables[htable].nodes;
        for (int family = 0; family < std::ssize(cards_[htable].families); ++family) {
            for (const HTableCard::MemberRow& member : cards_[htable].families[family].members) {
                const Node& node = nodes[member.node];
                const auto isIt = [&](const CellLayout& cell) {
                    return cell.column == subject.column && cell.family == family;
                };
                if (selection().relatedTables().contains(node.table) &&
                    (subject.column < 0 || std::ranges::any_of(node.cells, isIt)))
                    wash({Part::Member, htable, family, member.node}, 0.12);
            }
        }
        for (int part = 0; subject.column >= 0 && part < std::ssize(nodes[0].key.fields); ++part) {
            const KeyField& field = nodes[0].key.fields[part];
            if (field.column == subject.column && nodes[field.node].table == subject.table)
                strokeRounded(painter, viewRect({Part::KeyPart, htable, -1, part}), 5 * zoom(), QPen(colors().accent));
        }
    }
}

bool DesignCanvas::light(QPainter& painter, const Target& target, const QRectF& view, bool isHovered) {
    const bool lit = (isHovered && carry().ways() > 0) || carry().accepts(target);
    if (!lit && !isHovered)
        return false;
    const QColor ink = !isHovered || carry().ways() > 0 ? colors().accent : colors().error;
    fillRounded(painter, view, partRadius * zoom(), faded(ink, isHovered ? 0.16 : 0.05));
    strokeRounded(painter, view, partRadius * zoom(), isHovered ? QPen(ink, 2) : QPen(faded(ink, 0.7)));
    return lit;
}

void DesignCanvas::paintTargets(QPainter& painter, int htable) {
    const Target& hovering = carry().target();
    bool anyLit = false;
    const auto offer = [&](const Target& target, const DesignHit& hit, bool isHovered) {
        anyLit = light(painter, target, viewRect(hit), isHovered) || anyLit;
    };
    const bool overKey = hovering.htable == htable && hovering.kind == Target::Kind::Key;
    offer({Target::Kind::Key, htable, 0}, {Part::Key, htable}, overKey);
    if (overKey && carry().ways() > 0)
        fillRounded(painter, toView(cards_[htable].caretBefore(hovering.index).translated(rects_[htable].topLeft())),
                    1.5, colors().accent);
    for (int family = 0; family < std::ssize(cards_[htable].families); ++family) {
        const Target target{Target::Kind::Family, htable, family};
        offer(target, {Part::Family, htable, family}, target == hovering);
    }
    const Target strip{Target::Kind::NewFamily, htable};
    offer(strip, {Part::NewFamily, htable}, strip == hovering);
    if (!anyLit && hovering.htable != htable)
        fillRounded(painter, toView(rects_[htable]), cardRadius * zoom(), faded(colors().canvas, dimming));
}

} // namespace rowsmith::ui
