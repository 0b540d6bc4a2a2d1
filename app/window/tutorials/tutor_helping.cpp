#include "app/window/session/qt_text.h"
#include "app/window/tutorials/tutor.h"
#include "model/wording.h"

namespace rowsmith::ui {

using tutorials::Move;

void Tutor::toggleHint() {
    if (!running())
        return;
    hinting_ = !hinting_;
    aim_ = {};
    look();
}

void Tutor::restore() {
    if (!running() || lacking_.empty())
        return;
    if (script_->tutorial().anyProject)
        reopen(Opening::Remake);
    else
        document().edit("put the tutorial's design back",
                        [&](Project& project) { project = script_->restored(project, step_); });
    look();
}

void Tutor::doStep() {
    if (!running() || shown_ != step_ || visits_.at(step_).after)
        return;
    // A move takes at most a menu, an entry, and a dialog that is in the way.
    triesLeft_ = 3 * static_cast<int>(step().moves.size()) + 3;
    stuck_ = false;
    helper_.start();
    stage_->askForFrame();
    describe();
}

void Tutor::help() {
    if (!Worker::allIdle()) {
        settled_ = false;
        return;
    }
    if (!std::exchange(settled_, false)) {
        stage_->askForFrame();
        return;
    }
    look();
    if (!helper_.isActive() || !Worker::allIdle())
        return;
    if (triesLeft_-- == 0) {
        helper_.stop();
        stuck_ = true;
        describe();
    } else if (lacking_.empty()) {
        doMove();
    } else {
        restore();
    }
}

void Tutor::doMove() {
    if (!running() || aim_.move < 0)
        return;
    const Move& move = step().moves[aim_.move];
    if (aim_.blocked) {
        stage_->closeDialog();
    } else if (step().change && step().change->editsDesign() && &move == &step().moves.back()) {
        // Said outright, the edit also mends a wrong attempt, which the gesture would only add to.
        document().edit("the step \"" + qt(step().title) + '"',
                        [&](Project& project) { project = script_->changed(project, step_); });
    } else if (!aim_.spot.name.empty()) {
        stage_->reveal(aim_.spot);
        const Stage::Place place = stage_->locate(aim_.spot);
        if (place.item && (move.kind == Move::Kind::Fill || move.kind == Move::Kind::Console))
            stage_->fill(place, watcher_->textOf(aim_.move));
        else if (!place.rect.isEmpty())
            stage_->click(place);
    }
    looker_.start();
}

/// The store's copy of the sample is not saved, so a resumed tutorial does again what its earlier steps did to it.
bool Tutor::catchUpStore() {
    if (!storeIsBehind_)
        return true;
    QObject* store = stage_->model("store");
    bool taken = false;
    if (store)
        QMetaObject::invokeMethod(store, "enter", Q_RETURN_ARG(bool, taken),
                                  Q_ARG(QString, qt(joined(script_->commandsBefore(step_), "\n"))));
    else
        session_->showPage("Store");
    storeIsBehind_ = !taken;
    return taken;
}

} // namespace rowsmith::ui
