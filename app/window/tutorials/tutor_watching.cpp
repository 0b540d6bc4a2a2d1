#include "app/window/session/qt_text.h"
#include "app/window/tutorials/card_text.h"
#include "app/window/tutorials/tutor.h"

#include <algorithm>

namespace rowsmith::ui {

using tutorials::Move;

void Tutor::followProject() {
    if (!running())
        return;
    traits_ = tutorials::traitsOf(document().project(), script_->tutorial().anyProject);
    looker_.start();
}

tutorials::Moment Tutor::now() const {
    return {document().project(), transcript_.section("\n> ", -1).toStdString()};
}

void Tutor::look() {
    if (!running())
        return;
    transcript_ = Watcher::transcript(*stage_).value_or(transcript_);
    if (!session_->job()->busy() && catchUpStore()) {
        // After an undo it goes back by itself. It goes on only if a redo has also brought back a later step.
        const int place = script_->placeOf(traits_, reached_);
        bool redone = false;
        for (int later = step_ + 1; later <= place; ++later)
            redone = redone || (script_->step(later).change && script_->owing(traits_, later).empty());
        if (place < step_ || redone)
            enter(place);
        judge();
    }
    point();
    describe();
}

void Tutor::judge() {
    Visit& visit = visits_.at(step_);
    lacking_ = script_->lacking(traits_, step_);
    const bool wasDone = visit.after.has_value();
    const bool isDone = step().change  ? script_->owing(traits_, step_).empty()
                        : wasDone      ? true
                        : step().until ? stage_->shows(*step().until)
                                       : watcher_->nextMove() == std::ssize(step().moves);
    if (!isDone || !lacking_.empty()) {
        visit.after.reset();
        visit.hasResult = false;
        wasSaved_ = !document().modified();
        return;
    }
    if (wasDone && visit.after->project == document().project())
        return;
    visit.after = wasDone ? tutorials::Moment{document().project(), visit.after->console} : now();
    hinting_ = stuck_ = false;
    helper_.stop();
    // The tutorial can make this project again, so there is nothing to ask about when it closes.
    if (std::exchange(wasSaved_, false) && !script_->tutorial().anyProject && session_->files()->file().isEmpty())
        document().markSaved(document().project(), document().project().rowFile);
    read(step_);
}

void Tutor::point() {
    const bool waits = shown_ == step_ && lacking_.empty() && !storeIsBehind_ && !visits_.at(step_).after;
    const int move = waits ? watcher_->nextMove() : -1;
    Watcher::Aim aim = move >= 0 && move < std::ssize(step().moves) ? watcher_->aimAt(move) : Watcher::Aim();
    // A dialog that is still at work may be about to show what the step waits for.
    if (aim.blocked && !Worker::allIdle())
        aim = {move};
    const QObject* carry = aim.target ? stage_->model("carry") : nullptr;
    const bool carrying = carry && carry->property("active").toBool();
    const bool isNew = aim != aim_;
    // What the user scrolls away stays away, but not what a change of the layout pushes out of view.
    const QQuickItem* item = aim.spot.name.empty() ? nullptr : stage_->locate(aim.spot).item;
    const Surroundings around{item ? item->size() : QSizeF(), cardHeight_, carrying};
    if (std::exchange(around_, around) != around || isNew) {
        aim_ = aim;
        if (aim.target)
            stage_->reveal(*aim.target);
        if (!aim.spot.name.empty() && !carrying)
            stage_->reveal(aim.spot);
    }
    const QRectF spot = aim.spot.name.empty() || carrying ? QRectF() : stage_->locate(aim.spot).rect;
    const QRectF target = aim.target ? stage_->locate(*aim.target).rect : QRectF();
    const bool overDialog = stage_->dialog() != nullptr;
    if (std::tie(spot, target, overDialog) != std::tie(spot_, target_, overDialog_)) {
        std::tie(spot_, target_, overDialog_) = std::tie(spot, target, overDialog);
        emit pointed();
    }
    if (isNew)
        emit aimed();
}

void Tutor::read(int step) {
    const Visit& visit = visits_.at(step);
    reader_.start(
        [script = script_, figures = figures_, step, visit,
         options = session_->sampleOptions()](const Progress& progress) {
            return figures->read(script->step(step), visit.before, visit.after ? &*visit.after : nullptr, options,
                                 progress);
        },
        [this, step, hasResult = visit.after.has_value()](tutorials::Readings readings) {
            Visit& told = visits_.at(step);
            told.readings = std::move(readings);
            told.hasResult = hasResult && told.after;
            look();
        });
}

QVariantList Tutor::describeMoves() const {
    QVariantList moves;
    for (const Move& move : step().moves) {
        const int index = static_cast<int>(moves.size());
        const bool types = move.kind == Move::Kind::Console || move.kind == Move::Kind::Fill;
        moves << QVariantMap{{"text", styled(move.say)},
                             {"types", types ? watcher_->textOf(index) : QString()},
                             {"made", index < aim_.move},
                             {"current", index == aim_.move && !aim_.blocked}};
    }
    return moves;
}

void Tutor::describe() {
    const tutorials::Step& shown = script_->step(shown_);
    const Visit& visit = visits_.at(shown_);
    const bool inHand = shown_ == step_;
    const bool done = !inHand || visit.after.has_value();
    const bool astray = inHand && !lacking_.empty();

    QString notice;
    if (astray)
        notice = "This step builds on something that has changed. It needs this: " + styledClauses(lacking_);
    else if (stuck_)
        notice = "That did not work in the window as it is now. You can skip this step.";
    else if (aim_.blocked)
        notice = "Close this dialog to go on.";
    else if (!done && shown.change && traits_ != traitsOnEntry_ && !script_->owing(traits_, step_).empty())
        notice = "Not there yet. Ctrl+Z takes an edit back. The aim: " + styledClauses(script_->owing(traits_, step_));
    else if (!done && step_ < reached_)
        notice = "That took this step back. Do it again, or redo with Ctrl+Y.";
    else if (done && visit.hasResult && !visit.readings.doubts.empty())
        notice = "Your project or store differs from the tutorial's here, so the figures may not fit the words.";

    QVariantList table;
    for (const std::vector<tutorials::Prose>& row : shown.table) {
        for (const tutorials::Prose& cell : row)
            table << styled(cell, visit.readings.result);
    }
    const QVariantMap card{{"tutorial", qt(script_->tutorial().title)},
                           {"step", shown_},
                           {"steps", script_->stepCount()},
                           {"reached", step_},
                           {"title", qt(shown.title)},
                           {"text", styled(shown.text, visit.readings.text)},
                           {"moves", done || astray ? QVariantList() : describeMoves()},
                           {"hint", hinting_ && !done ? styled(shown.hint) : QString()},
                           {"notice", notice},
                           {"result", done ? styled(shown.result, visit.readings.result) : QString()},
                           {"table", done ? table : QVariantList()},
                           {"columns", shown.table.empty() ? 1 : static_cast<int>(shown.table[0].size())},
                           {"following", following() ? qt(following()->title) : QString()},
                           {"task", !shown.moves.empty()},
                           {"done", done},
                           {"astray", astray},
                           {"helping", helper_.isActive()},
                           {"mayGoBack", mayGoBack()},
                           {"mayGoOn", mayGoOn()}};
    if (std::exchange(card_, card) != card)
        emit cardChanged();
}

} // namespace rowsmith::ui
