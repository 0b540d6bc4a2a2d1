#include "app/window/canvas/design_canvas.h"

#include "app/window/canvas/drawing.h"
#include "app/window/session/qt_text.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace rowsmith::ui {
namespace {

using Part = DesignHit::Part;

constexpr double margin = 14;
constexpr double narrowestCard = 200;
constexpr double widestCard = 300;

} // namespace

DesignCanvas::DesignCanvas(QQuickItem* parent) : Canvas(parent) {
    edgeScroller_.setInterval(16);
    connect(&edgeScroller_, &QTimer::timeout, this, &DesignCanvas::scrollUnderCarry);
}

void DesignCanvas::componentComplete() {
    Canvas::componentComplete();
    connect(&carry(), &Carry::began, this, &DesignCanvas::showNearbyTarget);
    connect(&carry(), &Carry::moved, this, &DesignCanvas::followCarry);
    connect(this, &Canvas::viewChanged, this, &DesignCanvas::followCarry);
    connect(&document(), &Document::replaced, this, [this] {
        refresh();
        setView(1, {});
    });
}

void DesignCanvas::refresh() {
    const Project& project = document().project();
    const bool sameDesign = document().isOpen() && !shown_.designs.empty() && &shown_.design() == &project.design();
    if (sameDesign && shown_.schema.sameAs(project.schema) && assessment_ == document().lastAssessment())
        return;
    if (!sameDesign && gesture_ != Gesture::None)
        mouseUngrabEvent();
    shown_ = project;
    hovered_ = {};
    gatherFacts();
    layOut();
}

void DesignCanvas::gatherFacts() {
    assessment_ = document().lastAssessment();
    const std::vector<HTable>& htables = document().design().htables;
    facts_.assign(htables.size(), {});
    if (!assessment_)
        return;
    std::vector<HTableFacts> known;
    std::unordered_map<std::string_view, size_t> byName;
    for (const HTableSize& size : assessment_->analysis.sizes) {
        byName[assessment_->analysis.design->htables[known.size()].name] = known.size();
        known.push_back({.size = &size});
    }
    for (const Finding& finding : assessment_->findings.all) {
        if (finding.subject.htable >= 0 && !finding.accepted && finding.severity != Severity::Note)
            ++(finding.severity == Severity::Error ? known[finding.subject.htable].errors
                                                   : known[finding.subject.htable].warnings);
    }
    if (document().assessment()) {
        facts_ = std::move(known);
        return;
    }
    for (size_t htable = 0; htable < htables.size(); ++htable) {
        if (const auto found = byName.find(htables[htable].name); found != byName.end())
            facts_[htable] = known[found->second];
    }
}

void DesignCanvas::layOut() {
    const Layout& layout = document().layout();
    const double room = std::max(width() / zoom() - margin, narrowestCard + margin);
    const int columns = static_cast<int>(room / (narrowestCard + margin));
    const double cardWidth = std::min(std::floor(room / columns - margin), widestCard);
    const std::set<int> only(onlyTables_.begin(), onlyTables_.end());
    const auto isWanted = [&](const Node& node) { return only.contains(node.table); };

    // Each card keeps its column, so that one which grows moves only those beneath it.
    std::vector<double> tops(columns, margin);
    cards_.assign(layout.htables.size(), {});
    rects_.assign(layout.htables.size(), {});
    count_ = 0;
    for (int htable = 0; htable < std::ssize(cards_); ++htable) {
        if (!only.empty() && std::ranges::none_of(layout.htables[htable].nodes, isWanted))
            continue;
        const int column = count_++ % columns;
        cards_[htable] = layOutCard(layout, htable, cardWidth);
        rects_[htable] = {{margin + column * (cardWidth + margin), tops[column]}, cards_[htable].size};
        tops[column] = rects_[htable].bottom() + margin;
    }
    bottom_ = std::ranges::max(tops);
    forgetPictures();
    setView(zoom(), offset());
    emit laidOut();
}

void DesignCanvas::setOnlyTables(const QList<int>& tables) {
    if (std::exchange(onlyTables_, tables) != tables && isComponentComplete()) {
        layOut();
        setView(zoom(), {});
    }
}

void DesignCanvas::geometryChange(const QRectF& now, const QRectF& before) {
    Canvas::geometryChange(now, before);
    if (isComponentComplete() && now.width() != before.width())
        layOut();
    else
        setView(zoom(), offset());
}

void DesignCanvas::zoomAt(QPointF /*view*/, double zoom) {
    const double position = scrollPosition();
    setView(std::clamp(zoom, 0.5, 2.0), {});
    layOut();
    scrollTo(position);
}

double DesignCanvas::contentHeight() const {
    return std::max(bottom_ * zoom() + stripHeight, height());
}

QPointF DesignCanvas::constrained(QPointF offset) const {
    return {0, std::clamp(offset.y(), height() - contentHeight(), 0.0)};
}

double DesignCanvas::scrollPosition() const {
    return -offset().y() / contentHeight();
}

double DesignCanvas::scrollSize() const {
    return height() / contentHeight();
}

void DesignCanvas::scrollTo(double position) {
    setView(zoom(), {0, -position * contentHeight()});
}

void DesignCanvas::reveal() {
    QRectF first;
    for (const int htable : selection().relatedHTables()) {
        if (visibleWorld().contains(rects_[htable]))
            return;
        if (first.isEmpty())
            first = rects_[htable];
    }
    // A click on a card that is taller than the view must not scroll it away.
    if (!first.isEmpty() && gesture_ == Gesture::None)
        bringIntoView(first);
}

QRectF DesignCanvas::viewRect(const DesignHit& hit) const {
    return toView(cards_[hit.htable].rectOf(hit).translated(rects_[hit.htable].topLeft()));
}

QRectF DesignCanvas::rectOf(const QString& htable, const QString& part) const {
    const std::vector<HTableLayout>& htables = document().layout().htables;
    const int index =
        static_cast<int>(std::ranges::find(htables, htable.toStdString(), &HTableLayout::name) - htables.begin());
    if (index == std::ssize(htables) || rects_[index].isEmpty())
        return {};
    for (int family = 0; family < std::ssize(htables[index].families); ++family) {
        if (qt(htables[index].families[family].name) == part)
            return viewRect({Part::Family, index, family});
    }
    return viewRect({part == "key" ? Part::Key : part == "new family" ? Part::NewFamily : Part::Header, index});
}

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
}

void DesignCanvas::paintMarks(QPainter& painter, int htable) {
    const double radius = 6 * zoom();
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
                if (selection().relatedTables().contains(nodes[member.node].table))
                    wash({Part::Member, htable, family, member.node}, 0.12);
            }
        }
    }
}

void DesignCanvas::paintTargets(QPainter& painter, int htable) {
    const Target& hovering = carry().target();
    bool anyLit = false;
    const auto light = [&](const Target& target, const DesignHit& hit, bool isHovered) {
        const bool lit = (isHovered && carry().ways() > 0) || carry().accepts(target);
        anyLit = anyLit || lit;
        if (!lit && !isHovered)
            return;
        const QColor ink = !isHovered || carry().ways() > 0 ? colors().accent : colors().error;
        fillRounded(painter, viewRect(hit), 6 * zoom(), faded(ink, isHovered ? 0.16 : 0.05));
        strokeRounded(painter, viewRect(hit), 6 * zoom(), isHovered ? QPen(ink, 2) : QPen(faded(ink, 0.7)));
    };
    const bool overKey = hovering.htable == htable && hovering.kind == Target::Kind::Key;
    light({Target::Kind::Key, htable, 0}, {Part::Key, htable}, overKey);
    if (overKey && carry().ways() > 0)
        fillRounded(painter, toView(cards_[htable].caretBefore(hovering.index).translated(rects_[htable].topLeft())),
                    1.5, colors().accent);
    for (int family = 0; family < std::ssize(cards_[htable].families); ++family) {
        const Target target{Target::Kind::Family, htable, family};
        light(target, {Part::Family, htable, family}, target == hovering);
    }
    const Target strip{Target::Kind::NewFamily, htable};
    light(strip, {Part::NewFamily, htable}, strip == hovering);
    if (!anyLit && hovering.htable != htable)
        fillRounded(painter, toView(rects_[htable]), cardRadius * zoom(), faded(colors().canvas, 0.65));
}

} // namespace rowsmith::ui
