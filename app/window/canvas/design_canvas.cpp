#include "app/window/canvas/design_canvas.h"

#include "app/window/session/qt_text.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace rowsmith::ui {
namespace {

using Part = DesignHit::Part;

constexpr double margin = 14;
constexpr double narrowestCard = 200;
constexpr double widestCard = 300;
constexpr double captionHeight = 26;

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
    connect(&session(), &Session::outsideWantedChanged, this, [this] {
        mouseUngrabEvent();
        hovered_ = {};
        layOut();
        if (session().outsideWanted() && !outside_.empty())
            scrollTo(1);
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
        if (finding.subject.htable >= 0)
            known[finding.subject.htable].findings.add(finding);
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
    layOutOutside(columns, cardWidth);
    forgetPictures();
    setView(zoom(), offset());
    emit laidOut();
}

void DesignCanvas::layOutOutside(int columns, double cardWidth) {
    outside_ = outsideCards(document(), session().outsideWanted(), cardWidth);
    std::erase_if(outside_, [this](const OutsideCard& card) {
        return !onlyTables_.isEmpty() && card.table >= 0 && !onlyTables_.contains(card.table);
    });
    outsideTop_ = bottom_;
    std::vector<double> tops(columns, outsideTop_ + captionHeight);
    for (int index = 0; index < std::ssize(outside_); ++index) {
        const int column = index % columns;
        outside_[index].rect.moveTo(margin + column * (cardWidth + margin), tops[column]);
        tops[column] = outside_[index].rect.bottom() + margin;
        bottom_ = std::max(bottom_, tops[column]);
        ++count_;
    }
}

void DesignCanvas::setOnlyTables(const QList<int>& tables) {
    if (std::exchange(onlyTables_, tables) != tables && isComponentComplete()) {
        layOut();
        setView(zoom(), {});
        reveal();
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
    for (const OutsideCard& card : outside_) {
        if (isRelated(card) && visibleWorld().contains(card.rect))
            return;
        if (isRelated(card) && first.isEmpty())
            first = card.rect;
    }
    // A click on a card that is taller than the view must not scroll it away.
    if (!first.isEmpty() && gesture_ == Gesture::None)
        bringIntoView(first);
}

bool DesignCanvas::isRelated(const OutsideCard& card) const {
    if (!card.isSql())
        return selection().relatedSearchIndexes().contains(card.target.index);
    const Subject& subject = selection().subject();
    const auto isPicked = [this](const Chip& chip) { return selection().relatedTables().contains(chip.item); };
    return subject.relational ||
           (subject.htable < 0 && subject.searchIndex < 0 && std::ranges::any_of(card.chips, isPicked));
}

QRectF DesignCanvas::viewRect(const DesignHit& hit) const {
    if (hit.outside >= 0) {
        const OutsideCard& card = outside_[hit.outside];
        if (hit.part == Part::Outside)
            return toView(card.rect);
        const auto chip = std::ranges::find(card.chips, hit.index, &Chip::item);
        return chip == card.chips.end() ? QRectF() : toView(chip->rect.translated(card.rect.topLeft()));
    }
    return toView(cards_[hit.htable].rectOf(hit).translated(rects_[hit.htable].topLeft()));
}

QRectF DesignCanvas::outsideRectOf(bool sql, const QString& part) const {
    for (int index = 0; index < std::ssize(outside_); ++index) {
        const OutsideCard& card = outside_[index];
        if (card.isSql() != sql)
            continue;
        const QString table = card.table >= 0 ? qt(document().schema().tables[card.table].name) : QString();
        if (part == table)
            return toView(card.rect);
        for (const Chip& chip : card.chips) {
            if (part == (sql ? chip.text : table + '.' + chip.text))
                return viewRect({.part = Part::OutsideChip, .index = chip.item, .outside = index});
        }
    }
    return {};
}

void DesignCanvas::scrollToPart(const QString& htable, const QString& part) {
    if (const QRectF view = rectOf(htable, part); !view.isEmpty())
        bringIntoView(QRectF(toWorld(view.topLeft()), toWorld(view.bottomRight() + QPointF(0, stripHeight))));
}

QRectF DesignCanvas::rectOf(const QString& htable, const QString& part) const {
    if (htable == "search index" || htable == "stays in SQL")
        return outsideRectOf(htable == "stays in SQL", part);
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

} // namespace rowsmith::ui
