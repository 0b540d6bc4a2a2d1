#include "app/window/canvas/source_canvas.h"

#include "app/window/canvas/source_painting.h"
#include "app/window/session/qt_text.h"
#include "model/wording.h"

#include <QCursor>

#include <algorithm>
#include <cmath>

namespace rowsmith::ui {
namespace {

using Part = SourceHit::Part;

constexpr double nudge = 20;
constexpr Qt::KeyboardModifiers extending = Qt::ShiftModifier | Qt::ControlModifier;

QString hintFor(const Schema& schema, const SourceHit& hit) {
    const QString table = hit.table >= 0 ? qt(schema.tables[hit.table].name) : QString();
    switch (hit.part) {
    case Part::Nothing:
        return {};
    case Part::Header:
        return "Drag to move " + table + ", or across to the design to use it. Double click to see it close up.";
    case Part::Handle:
        return "Drag " + table + " to the design, or click to choose a place";
    case Part::Fold:
        return "Click to collapse or expand";
    case Part::More:
        return "Click to show every column";
    case Part::Column:
        return "Drag " + qt(schema.tables[hit.table].columns[hit.index].name) + " onto a row key or a family";
    case Part::Edge:
        return "Click to see the ways to store this relationship";
    }
    return {};
}

} // namespace

SourceHit SourceCanvas::hitAt(QPointF view) const {
    SourceHit hit = diagram_.hit(toWorld(view), zoom() >= titlesZoom ? 4 / zoom() : 0, raisedTables());
    if (zoom() < legibleZoom && hit.part != Part::Nothing && hit.part != Part::Edge)
        hit = {Part::Header, hit.table};
    return hit;
}

void SourceCanvas::hoverMoveEvent(QHoverEvent* event) {
    const SourceHit hit = hitAt(event->position());
    if (gesture_ != Gesture::None || hit == hovered_)
        return;
    hovered_ = hit;
    const bool carries = hit.part == Part::Handle || hit.part == Part::Column;
    const Qt::CursorShape cursor = hit.part == Part::Nothing  ? Qt::ArrowCursor
                                   : hit.part == Part::Header ? Qt::SizeAllCursor
                                   : carries                  ? Qt::OpenHandCursor
                                                              : Qt::PointingHandCursor;
    setHint(hintFor(diagram_.schema(), hit), cursor, hit.table >= 0 ? diagram_.rects()[hit.table] : QRectF());
    update();
}

void SourceCanvas::hoverLeaveEvent(QHoverEvent* event) {
    Canvas::hoverLeaveEvent(event);
    hovered_ = {};
    update();
}

void SourceCanvas::mousePressEvent(QMouseEvent* event) {
    forceActiveFocus(Qt::MouseFocusReason);
    if (gesture_ != Gesture::None)
        return;
    pressedAt_ = pointer_ = event->position();
    grabbed_ = toWorld(pressedAt_);
    pressed_ = event->button() == Qt::MiddleButton ? SourceHit() : hitAt(pressedAt_);
    if (event->button() != Qt::RightButton) {
        setGesture(Gesture::Pressed);
        return;
    }
    if (pressed_.part != Part::Header || std::ranges::count(selection().tables(), pressed_.table) == 0 ||
        selection().tables().size() == 1)
        select(pressed_, false);
    emit menuRequested(pressedAt_);
}

void SourceCanvas::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->position();
    if (gesture_ == Gesture::Pressed && isDrag(pressedAt_, pointer_))
        beginDrag(*event);
    if (gesture_ == Gesture::Pan)
        setView(zoom(), pointer_ - grabbed_ * zoom());
    else if (gesture_ == Gesture::Band)
        update();
    else if (!dragged_.empty())
        dragTables(*event);
    else if (gesture_ == Gesture::Carry)
        carry().moveTo(event->scenePosition());
}

void SourceCanvas::beginDrag(const QMouseEvent& event) {
    if (pressed_.part == Part::Nothing || pressed_.part == Part::Edge) {
        setGesture(event.modifiers() & extending ? Gesture::Band : Gesture::Pan);
        return;
    }
    if (pressed_.part == Part::Column) {
        select(pressed_, false);
        setGesture(Gesture::Carry);
        carry().begin({.tables = {pressed_.table}, .column = pressed_.index});
        return;
    }
    if (selection().kind() != Selection::Kind::Table || std::ranges::count(selection().tables(), pressed_.table) == 0)
        selection().selectTables({pressed_.table});
    if (pressed_.part == Part::Handle) {
        setGesture(Gesture::Carry);
        carry().begin({.tables = selection().tables()});
    } else {
        dragged_ = selection().tables();
        setGesture(Gesture::Move);
    }
}

/// On this canvas the tables follow the pointer. Beyond it they go back to their places, and are carried.
void SourceCanvas::dragTables(const QMouseEvent& event) {
    if (pointer_.x() <= width()) {
        carry().cancel();
        setGesture(Gesture::Move);
        shiftTables((toWorld(pointer_) - grabbed_).toPoint());
        return;
    }
    if (gesture_ == Gesture::Move) {
        shiftTables({});
        setGesture(Gesture::Carry);
        carry().begin({.tables = dragged_});
    }
    carry().moveTo(event.scenePosition());
}

void SourceCanvas::shiftTables(QPointF shift) {
    if (shift != shift_)
        diagram_.moveTables(dragged_, shift - shift_);
    shift_ = shift;
    update();
}

void SourceCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->buttons() != Qt::NoButton)
        return;
    const Gesture gesture = gesture_;
    const std::vector<int> dragged = dragged_;
    if (gesture == Gesture::Pressed && event->button() == Qt::LeftButton)
        click(*event);
    // A table that is let go outside the canvas goes back.
    if (gesture == Gesture::Move && !contains(event->position()))
        shiftTables({});
    dragged_.clear();
    shift_ = {};
    setGesture(Gesture::None);
    if (gesture == Gesture::Move) {
        keepPositions(dragged, Document::Step::Own);
    } else if (gesture == Gesture::Carry) {
        carry().drop();
    } else if (gesture == Gesture::Band) {
        const QRectF band = QRectF(grabbed_, toWorld(pointer_)).normalized();
        std::vector<int> tables;
        for (int table = 0; table < std::ssize(diagram_.rects()); ++table) {
            if (diagram_.rects()[table].intersects(band))
                tables.push_back(table);
        }
        selection().selectTables(tables);
    }
}

void SourceCanvas::mouseUngrabEvent() {
    shiftTables({});
    dragged_.clear();
    if (gesture_ == Gesture::Carry)
        carry().cancel();
    setGesture(Gesture::None);
}

void SourceCanvas::click(const QMouseEvent& event) {
    if (pressed_.part == Part::Fold) {
        toggleDetail(pressed_.table, Detail::Title);
    } else if (pressed_.part == Part::More) {
        toggleDetail(pressed_.table, Detail::All);
    } else {
        select(pressed_, event.modifiers() & extending);
        selection().reveal();
        if (pressed_.part == Part::Handle)
            session().openDialog("PlaceDialog");
    }
}

void SourceCanvas::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    if (pressed_.part != Part::Header && pressed_.part != Part::Column)
        return;
    const bool isCentre = view_.centres == std::vector{diagram_.schema().tables[pressed_.table].name};
    setNeighboursOnly(!isCentre);
}

void SourceCanvas::select(const SourceHit& hit, bool toggling) {
    if (hit.part == Part::Edge) {
        selection().selectRelationship(hit.table, diagram_.edges()[hit.index].relationship.key);
    } else if (!toggling) {
        selection().select({.table = hit.table, .column = hit.part == Part::Column ? hit.index : -1});
    } else if (hit.table >= 0) {
        std::vector<int> tables = selection().tables();
        if (std::erase(tables, hit.table) == 0)
            tables.push_back(hit.table);
        selection().selectTables(tables);
    }
}

void SourceCanvas::keepPositions(const std::vector<int>& tables, Document::Step step) {
    // The places of neighbours last only as long as that view.
    if (neighboursOnly() || tables.empty())
        return;
    const Schema& schema = diagram_.schema();
    const std::string what = tables.size() == 1 ? schema.tables[tables[0]].name : counted(tables.size(), "table");
    const auto move = [&](Positions& positions) {
        for (const int table : tables)
            positions[schema.tables[table].name] = {diagram_.rects()[table].x(), diagram_.rects()[table].y()};
    };
    fitted_ = false;
    document().edit("move " + qt(what), [&](Project& project) { project.positions.edit(move); }, step);
}

void SourceCanvas::toggleDetail(int table, Detail detail) {
    const std::string& name = diagram_.schema().tables[table].name;
    const auto exception = view_.exceptions.find(name);
    if (exception != view_.exceptions.end() && detail == Detail::Title)
        view_.exceptions.erase(exception);
    else
        view_.exceptions[name] = detail;
    rebuild();
}

void SourceCanvas::setGesture(Gesture gesture) {
    if (std::exchange(gesture_, gesture) == gesture)
        return;
    if (gesture != Gesture::Pressed) {
        hovered_ = {};
        setHint({}, gesture == Gesture::None   ? Qt::ArrowCursor
                    : gesture == Gesture::Band ? Qt::CrossCursor
                                               : Qt::ClosedHandCursor);
    }
    update();
    emit gestureChanged();
}

void SourceCanvas::keyPressEvent(QKeyEvent* event) {
    const QPointF direction = directionOf(event->key());
    const int current = selection().subject().table;
    if (gesture_ != Gesture::None) {
        if (event->key() == Qt::Key_Escape)
            mouseUngrabEvent();
        else if (event->key() == Qt::Key_Space)
            Canvas::keyPressEvent(event);
    } else if (!direction.isNull() && event->modifiers() & Qt::ShiftModifier && current >= 0) {
        const std::vector<int> tables = selection().tables();
        diagram_.moveTables(tables, direction * nudge);
        keepPositions(tables, Document::Step::WithLast);
        update();
    } else if (!direction.isNull()) {
        if (const auto next = cardTowards(diagram_.rects(), current, direction)) {
            bringIntoView(diagram_.rects()[*next]);
            selection().selectTables({*next});
            selection().reveal();
        }
    } else if (event->matches(QKeySequence::SelectAll)) {
        std::vector<int> tables;
        for (int table = 0; table < std::ssize(diagram_.rects()); ++table) {
            if (!diagram_.rects()[table].isEmpty())
                tables.push_back(table);
        }
        selection().selectTables(tables);
    } else if (event->key() == Qt::Key_Space && current >= 0) {
        toggleDetail(current, Detail::Title);
    } else if (asksForMenu(*event)) {
        emit menuRequested(current >= 0 ? toView(diagram_.rects()[current].center()) : boundingRect().center());
    } else {
        Canvas::keyPressEvent(event);
    }
}

} // namespace rowsmith::ui
