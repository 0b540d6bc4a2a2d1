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
    return {};
}

void DesignCanvas::hoverMoveEvent(QHoverEvent* event) {
    const DesignHit hit = hitAt(event->position());
    if (carry().active() || std::exchange(hovered_, hit) == hit)
        return;
    setHint(hintFor(hit.part), hit.part == Part::KeyPart ? Qt::OpenHandCursor : Qt::ArrowCursor);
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

void DesignCanvas::pickUp() {
    const bool lifts = pressed_.part == Part::Header || pressed_.part == Part::Member || pressed_.part == Part::KeyPart;
    if (!lifts || document().layout().htables[pressed_.htable].nodes.empty()) {
        gesture_ = Gesture::Pan;
        return;
    }
    gesture_ = Gesture::Carry;
    setHint({}, Qt::ClosedHandCursor);
    const int node = pressed_.part == Part::Member ? pressed_.index : -1;
    carry().begin({.tables = {document().layout().node({pressed_.htable, std::max(node, 0)}).table},
                   .htable = pressed_.htable,
                   .node = node,
                   .keyPart = pressed_.part == Part::KeyPart ? pressed_.index : -1});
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
    selection().select({.htable = hit.htable, .family = hit.family, .node = hit.part == Part::Member ? hit.index : -1});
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
        if (const auto next = cardTowards(rects_, current, direction)) {
            selection().select({.htable = *next});
            selection().reveal();
        }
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
    if (carry().cargo().htable >= 0)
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
    const bool overStrip = view.y() > height() - stripHeight && carry().accepts({Target::Kind::Canvas});
    const int htable = overStrip ? -1 : hitAt(view).htable;
    if (!contains(view))
        carry().hover({});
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
