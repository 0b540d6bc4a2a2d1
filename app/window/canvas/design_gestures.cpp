#include "app/window/canvas/design_canvas.h"

#include "app/window/designing/selection_actions.h"

#include <algorithm>

namespace rowsmith::ui {
namespace {

using Part = DesignHit::Part;

constexpr double edgeWidth = 26;
/// So that the pointer can cross an edge on its way elsewhere.
constexpr int ticksBeforeScrolling = 15;

QString hintFor(Part part) {
    switch (part) {
    case Part::Nothing:
        return {};
    case Part::Header:
        return "Click to edit this HTable, or drag it onto another to merge them";
    case Part::Key:
        return "The row key: HBase sorts rows by it, and has no other index";
    case Part::KeyPart:
        return "Drag to reorder the row key, or click to edit it";
    case Part::Family:
        return "A column family: columns that are stored and read together";
    case Part::Member:
        return "Click to choose its columns, or drag it to another family";
    case Part::NewFamily:
        return "Drop a table or a column here to store it apart";
    case Part::Outside:
        return "Drag columns onto a search index, and tables onto Stays in SQL";
    case Part::OutsideChip:
        return "Drag it to empty canvas to take it out";
    }
    return {};
}

} // namespace

DesignHit DesignCanvas::hitAt(QPointF view) const {
    const QPointF world = toWorld(view);
    for (int htable = 0; htable < std::ssize(rects_); ++htable) {
        if (rects_[htable].contains(world))
            return cards_[htable].hit(htable, world - rects_[htable].topLeft());
    }
    for (int index = 0; index < std::ssize(outside_); ++index) {
        const OutsideCard& card = outside_[index];
        if (!card.rect.contains(world))
            continue;
        for (const Chip& chip : card.chips) {
            if (chip.item >= 0 && chip.rect.contains(world - card.rect.topLeft()))
                return {.part = Part::OutsideChip, .index = chip.item, .outside = index};
        }
        return {.part = Part::Outside, .outside = index};
    }
    return {};
}

void DesignCanvas::hoverMoveEvent(QHoverEvent* event) {
    const DesignHit hit = hitAt(event->position());
    if (carry().active() || std::exchange(hovered_, hit) == hit)
        return;
    const QRectF card = hit.htable >= 0 ? rects_[hit.htable] : hit.outside >= 0 ? outside_[hit.outside].rect : QRectF();
    setHint(hintFor(hit.part),
            hit.part == Part::KeyPart || hit.part == Part::OutsideChip ? Qt::OpenHandCursor : Qt::ArrowCursor, card);
    update();
}

void DesignCanvas::hoverLeaveEvent(QHoverEvent* event) {
    Canvas::hoverLeaveEvent(event);
    hovered_ = {};
    update();
}

void DesignCanvas::mousePressEvent(QMouseEvent* event) {
    forceActiveFocus(Qt::MouseFocusReason);
    if (gesture_ != Gesture::None)
        return;
    pressedAt_ = event->position();
    grabbed_ = toWorld(pressedAt_);
    pressed_ = event->button() == Qt::MiddleButton ? DesignHit() : hitAt(pressedAt_);
    if (event->button() == Qt::RightButton) {
        select(pressed_);
        emit menuRequested(pressedAt_);
    } else {
        gesture_ = Gesture::Pressed;
    }
}

void DesignCanvas::mouseMoveEvent(QMouseEvent* event) {
    if (gesture_ == Gesture::Pressed && isDrag(pressedAt_, event->position()))
        pickUp();
    if (gesture_ == Gesture::Pan)
        setView(zoom(), event->position() - grabbed_ * zoom());
    else if (gesture_ == Gesture::Carry)
        carry().moveTo(event->scenePosition());
}

std::optional<Cargo> DesignCanvas::cargoAt(const DesignHit& hit) const {
    if (hit.part == Part::OutsideChip) {
        const OutsideCard& card = outside_[hit.outside];
        return card.isSql() ? Cargo{.tables = {hit.index}, .fromSql = true}
                            : Cargo{.tables = {card.table}, .column = hit.index, .searchIndex = card.target.index};
    }
    const bool lifts = hit.part == Part::Header || hit.part == Part::Member || hit.part == Part::KeyPart;
    if (!lifts || document().layout().htables[hit.htable].nodes.empty())
        return std::nullopt;
    const int node = hit.part == Part::Member ? hit.index : -1;
    return Cargo{.tables = {document().layout().node({hit.htable, std::max(node, 0)}).table},
                 .htable = hit.htable,
                 .node = node,
                 .keyPart = hit.part == Part::KeyPart ? hit.index : -1};
}

void DesignCanvas::pickUp() {
    const auto cargo = cargoAt(pressed_);
    gesture_ = cargo ? Gesture::Carry : Gesture::Pan;
    if (!cargo)
        return;
    setHint({}, Qt::ClosedHandCursor);
    carry().begin(*cargo);
}

void DesignCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->buttons() != Qt::NoButton)
        return;
    if (gesture_ == Gesture::Pressed && event->button() == Qt::LeftButton) {
        select(pressed_);
        selection().reveal();
    }
    if (std::exchange(gesture_, Gesture::None) == Gesture::Carry) {
        setHint({}, Qt::ArrowCursor);
        carry().drop();
    }
}

void DesignCanvas::mouseUngrabEvent() {
    if (std::exchange(gesture_, Gesture::None) == Gesture::Carry)
        carry().cancel();
}

void DesignCanvas::select(const DesignHit& hit) {
    if (hit.outside < 0) {
        selection().select(
            {.htable = hit.htable, .family = hit.family, .node = hit.part == Part::Member ? hit.index : -1});
        return;
    }
    const OutsideCard& card = outside_[hit.outside];
    if (hit.part == Part::Outside)
        selection().select({.searchIndex = card.target.index, .relational = card.isSql()});
    else
        selection().select(card.isSql() ? Subject{.table = hit.index}
                                        : Subject{.table = card.table, .column = hit.index});
}

void DesignCanvas::selectNextCard(QPointF direction) {
    std::vector<QRectF> rects = rects_;
    int current = selection().subject().htable;
    for (const OutsideCard& card : outside_) {
        if (selection().subject().table < 0 && selection().subject().statement < 0 && isRelated(card))
            current = static_cast<int>(rects.size());
        rects.push_back(card.isSql() || card.target.index >= 0 ? card.rect : QRectF());
    }
    if (const auto next = cardTowards(rects, current, direction)) {
        const int outside = *next - static_cast<int>(rects_.size());
        select(outside < 0 ? DesignHit{Part::Header, *next} : DesignHit{.part = Part::Outside, .outside = outside});
        selection().reveal();
    }
}

void DesignCanvas::selectNextPart(int step) {
    const Subject& subject = selection().subject();
    std::vector<DesignHit> parts{{Part::Header, subject.htable}};
    for (int family = 0; family < std::ssize(cards_[subject.htable].families); ++family) {
        parts.push_back({Part::Family, subject.htable, family});
        for (const HTableCard::MemberRow& member : cards_[subject.htable].families[family].members)
            parts.push_back({Part::Member, subject.htable, family, member.node});
    }
    const auto current = std::ranges::find_if(
        parts, [&](const DesignHit& part) { return part.family == subject.family && part.index == subject.node; });
    select(parts[(current - parts.begin() + step + parts.size()) % parts.size()]);
}

void DesignCanvas::keyPressEvent(QKeyEvent* event) {
    const QPointF direction = directionOf(event->key());
    const int current = selection().subject().htable;
    if (gesture_ != Gesture::None) {
        if (event->key() == Qt::Key_Escape)
            mouseUngrabEvent();
        else if (event->key() == Qt::Key_Space)
            Canvas::keyPressEvent(event);
    } else if (direction.y() != 0 && event->modifiers() & Qt::ShiftModifier && current >= 0) {
        selectNextPart(static_cast<int>(direction.y()));
    } else if (!direction.isNull()) {
        selectNextCard(direction);
    } else if (event->key() == Qt::Key_Delete || event->key() == Qt::Key_Backspace) {
        removeSelection(session());
    } else if (asksForMenu(*event)) {
        emit menuRequested(current >= 0 ? toView(rects_[current].center()) : boundingRect().center());
    } else {
        Canvas::keyPressEvent(event);
    }
}

/// In a long design, what is carried may have no likely place in view.
void DesignCanvas::showNearbyTarget() {
    hovered_ = {};
    const auto isInView = [this](const OutsideCard& card) { return card.rect.intersects(visibleWorld()); };
    if (carry().cargo().htable >= 0 || std::ranges::any_of(outside_, isInView))
        return;
    std::vector<int> nearby = nearbyHTables(document().layout(), carry().cargo());
    if (carry().cargo().column >= 0 && !selection().relatedHTables().empty())
        nearby.insert(nearby.begin(), *selection().relatedHTables().begin());
    std::erase_if(nearby, [this](int htable) { return rects_[htable].isEmpty(); });
    const QRectF visible = visibleWorld().adjusted(0, htableHeaderHeight, 0, -htableHeaderHeight);
    if (!nearby.empty() && std::ranges::none_of(nearby, [&](int htable) { return rects_[htable].intersects(visible); }))
        setView(zoom(), {0, 12 - rects_[nearby[0]].top() * zoom()});
}

void DesignCanvas::followCarry() {
    if (!carry().active())
        return;
    if (!edgeScroller_.isActive())
        edgeScroller_.start();
    const QPointF view = mapFromScene(carry().position());
    const std::vector<Target>& strip = carry().stripTargets();
    const DesignHit hit = hitAt(view);
    const int htable = hit.htable;
    if (!contains(view))
        carry().hover({});
    else if (view.y() > height() - stripHeight && !strip.empty())
        carry().hover(view.x() < width() / 2 ? strip.front() : strip.back());
    else if (hit.outside >= 0)
        carry().hover(outside_[hit.outside].target);
    else if (htable < 0)
        carry().hover({Target::Kind::Canvas});
    else
        carry().hover(cards_[htable].targetAt(htable, toWorld(view) - rects_[htable].topLeft(),
                                              carry().cargo().column >= 0 || carry().cargo().keyPart >= 0));
}

void DesignCanvas::scrollUnderCarry() {
    const QPointF view = mapFromScene(carry().position());
    // The strip at the bottom is a target, so the canvas scrolls on from beyond its lower half.
    const double depth =
        view.y() < edgeWidth ? edgeWidth - view.y() : std::min(0.0, height() - edgeWidth / 2 - view.y());
    ticksAtEdge_ = carry().active() && depth != 0 && view.x() >= 0 && view.x() <= width() ? ticksAtEdge_ + 1 : 0;
    if (!carry().active())
        edgeScroller_.stop();
    else if (ticksAtEdge_ > ticksBeforeScrolling)
        setView(zoom(), offset() + QPointF(0, std::clamp(depth / 2, -40.0, 40.0)));
}

} // namespace rowsmith::ui
