#include "app/window/designing/carry.h"

#include "app/window/designing/outside_placements.h"
#include "app/window/designing/preview_lines.h"
#include "app/window/designing/selection_actions.h"
#include "app/window/session/qt_text.h"

namespace rowsmith::ui {

void Carry::begin(Cargo cargo) {
    cargo_ = std::move(cargo);
    project_ = document().project();
    accepted_.clear();
    name_ = qt(cargoName(document().design(), document().schema(), *cargo_));
    stripTargets_.clear();
    canvasOffer_.clear();
    outsideOffer_.clear();
    if (accepts({Target::Kind::Canvas})) {
        stripTargets_.push_back({Target::Kind::Canvas});
        canvasOffer_ = cargo_->searchIndex >= 0 ? "Take it out of the search index"
                       : cargo_->fromSql        ? "Move it to HBase"
                       : cargo_->column >= 0    ? "New HTable sorted by it"
                                                : "New HTable";
    }
    if (showsOutside(*session()) && accepts(outsideTargetFor(*cargo_))) {
        stripTargets_.push_back(outsideTargetFor(*cargo_));
        outsideOffer_ = cargo_->column >= 0 ? "Search index" : "Stays in SQL";
    }
    emit began();
    emit changed();
}

void Carry::moveTo(QPointF scene) {
    position_ = scene;
    emit moved();
}

void Carry::hover(const Target& target) {
    if (!cargo_ || std::exchange(target_, target) == target)
        return;
    placements_ = placementsFor(document().design(), document().layout(), *cargo_, target);
    showWay(0);
}

void Carry::nextWay() {
    if (ways() > 1)
        showWay((way_ + 1) % ways());
}

void Carry::showWay(int way) {
    way_ = way;
    preview_.clear();
    if (ways() == 0) {
        previewer_.abandon();
    } else {
        previewPlacement(previewer_, document(), placements_.ways[way], [this](const QVariantList& lines) {
            preview_ = lines;
            emit previewed();
        });
    }
    emit changed();
    emit previewed();
}

void Carry::drop() {
    const Placements placements = placements_;
    const Target target = target_;
    const int way = way_;
    cancel();
    if (!placements.ways.empty())
        place(document(), selection(), placements.ways[way], target);
    else if (!placements.refusal.empty())
        session()->notify(qt(placements.refusal));
}

void Carry::cancel() {
    if (!cargo_)
        return;
    cargo_.reset();
    target_ = {};
    placements_ = {};
    showWay(0);
}

bool Carry::accepts(const Target& target) {
    const auto [entry, isNew] = accepted_.try_emplace({target.kind, target.htable, target.index});
    if (isNew)
        entry->second = !placementsFor(document().design(), document().layout(), *cargo_, target).ways.empty();
    return entry->second;
}

void Carry::refresh() {
    if (cargo_ && document().project() != project_)
        cancel();
    else if (cargo_)
        showWay(way_);
}

bool Carry::overOutside() const {
    return cargo_ && target_ == outsideTargetFor(*cargo_);
}

QString Carry::icon() const {
    return !cargo_ ? "" : cargo_->keyPart >= 0 ? "key" : cargo_->column >= 0 ? "column" : "table";
}

QString Carry::title() const {
    return ways() > 0 ? qt(placements_.ways[way_].title) : QString();
}

QString Carry::description() const {
    return ways() > 0 ? qt(placements_.ways[way_].description) : QString();
}

QString Carry::refusal() const {
    return ways() > 0 ? QString() : qt(placements_.refusal);
}

} // namespace rowsmith::ui
