#include "app/window/tutorials/watcher.h"

#include "app/window/session/qt_text.h"

#include <algorithm>

namespace rowsmith::ui {
namespace {

using tutorials::Move;
using tutorials::Spot;

Spot controlNamed(std::string name) {
    return {Spot::Kind::Control, std::move(name)};
}

/// The shell minds neither spaces nor the kind of quotes.
QString bare(QString command) {
    return command.remove(' ').replace('"', '\'');
}

} // namespace

Watcher::Watcher(const Stage& stage, Session& session, std::shared_ptr<const tutorials::Script> script, int step,
                 QString transcript)
    : stage_(stage), session_(session), script_(std::move(script)), step_(step), transcript_(std::move(transcript)) {}

std::optional<QString> Watcher::transcript(const Stage& stage) {
    const QObject* store = stage.model("store");
    return store ? std::optional(store->property("transcript").toString()) : std::nullopt;
}

QString Watcher::textOf(int move) const {
    return qt(step().moves[move].text).replace("{folder}", qt(script_->folder().native()));
}

int Watcher::nextMove() const {
    const int count = static_cast<int>(step().moves.size());
    const int watched = step().change || step().until ? count - 1 : count;
    int move = 0;
    while (move < watched && isMade(move))
        ++move;
    return move;
}

bool Watcher::isMade(int index) const {
    const Move& move = step().moves[index];
    const auto control = [&] { return stage_.control(qt(move.spots.back().name)); };
    switch (move.kind) {
    case Move::Kind::Page:
    case Move::Kind::View: {
        const QQuickItem* tab = control();
        return tab && (tab->property("current").toBool() || tab->property("checked").toBool());
    }
    case Move::Kind::Statement: {
        const QObject* workload = stage_.model("workload");
        return workload && workload->property("name") == qt(move.text);
    }
    case Move::Kind::Select:
        return isSelected(move.spots[0]) && stage_.model("inspector");
    case Move::Kind::Click:
        return move.until ? stage_.shows(*move.until) : clicked_.contains(index);
    case Move::Kind::Fill: {
        const QQuickItem* field = control();
        const QString text = field ? field->property("text").toString() : QString();
        return move.anyText ? !text.isEmpty() : text == textOf(index);
    }
    case Move::Kind::Console:
        return wasEntered(index);
    case Move::Kind::Drag:
        break;
    }
    return false;
}

bool Watcher::isSelected(const Spot& spot) const {
    const Selection& selection = *session_.selection();
    const Document& document = *session_.document();
    if (spot.kind == Spot::Kind::Table)
        return selection.kind() == Selection::Kind::Table &&
               document.schema().tables[selection.subject().table].name == spot.name;
    return selection.kind() == Selection::Kind::HTable &&
           document.design().htables[selection.subject().htable].name == spot.name;
}

bool Watcher::wasEntered(int index) const {
    QString fresh = transcript(stage_).value_or("");
    if (fresh.startsWith(transcript_))
        fresh.remove(0, transcript_.size());
    const QStringList lines = bare(fresh).split('\n');
    qsizetype line = -1;
    for (int move = 0; move <= index; ++move) {
        if (step().moves[move].kind != Move::Kind::Console)
            continue;
        line = lines.indexOf('>' + bare(textOf(move)), line + 1);
        if (line < 0)
            return false;
    }
    return true;
}

std::vector<Spot> Watcher::wayTo(const Move& move) const {
    if (move.kind == Move::Kind::Statement) {
        const std::vector<Statement>& statements = session_.document()->project().workload->statements;
        const auto found = std::ranges::find(statements, move.text, &Statement::name);
        return {controlNamed("statement" + std::to_string(found - statements.begin()))};
    }
    if (move.kind == Move::Kind::Select && isSelected(move.spots[0]))
        return {controlNamed("Inspector")};
    return move.kind == Move::Kind::Drag ? std::vector{move.spots[0]} : move.spots;
}

Watcher::Aim Watcher::aimAt(int index) {
    const Move& move = step().moves[index];
    const auto furthest = [&](const std::vector<Spot>& way) -> std::optional<Spot> {
        const auto found = std::find_if(way.rbegin(), way.rend(),
                                        [&](const Spot& spot) { return stage_.locate(spot).item != nullptr; });
        return found == way.rend() ? std::nullopt : std::optional(*found);
    };
    const std::optional<Spot> spot = furthest(wayTo(move));
    if (!spot && stage_.dialog()) {
        const auto button = furthest({controlNamed("Cancel"), controlNamed("Close"), controlNamed("closeDialog")});
        return {index, true, button.value_or(Spot())};
    }
    if (!spot)
        return {index};
    if (move.kind == Move::Kind::Drag)
        return {index, false, *spot, move.spots[1]};

    QQuickItem* item = stage_.locate(*spot).item;
    if (move.kind == Move::Kind::Click && *spot == move.spots.back() && item->inherits("QQuickAbstractButton")) {
        if (heard_)
            heard_->disconnect(this);
        heard_ = item;
        heardMove_ = index;
        // Qt's buttons have no public class.
        connect(item, SIGNAL(clicked()), this, SLOT(noteClick()));
    }
    return {index, false, *spot};
}

void Watcher::noteClick() {
    clicked_.insert(heardMove_);
    emit noticed();
}

} // namespace rowsmith::ui
