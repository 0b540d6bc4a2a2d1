#pragma once

#include "app/tutorials/script.h"
#include "app/window/session/session.h"
#include "app/window/tutorials/stage.h"

#include <QObject>
#include <QPointer>
#include <QQuickItem>

#include <optional>
#include <set>

namespace rowsmith::ui {

/// Watches the user make one step's moves. It goes by what the window shows, so any route counts, and a move that is
/// taken back is asked for again. Only a plain click leaves no mark, and is remembered.
class Watcher : public QObject {
    Q_OBJECT

public:
    /// What to point at.
    struct Aim {
        int move = -1;
        bool blocked = false; ///< A dialog is in the way, and `spot` is the button that closes it.
        tutorials::Spot spot;
        std::optional<tutorials::Spot> target; ///< Of a drag.

        bool operator==(const Aim&) const = default;
    };

    /// `transcript` is what the console had printed before the step.
    Watcher(const Stage& stage, Session& session, std::shared_ptr<const tutorials::Script> script, int step,
            QString transcript);

    /// The first move that is still to be made; or the number of moves. Where the step is judged by its outcome,
    /// the last move is always still to be made.
    int nextMove() const;
    /// Also listens for the click.
    Aim aimAt(int move);
    /// What a move types.
    QString textOf(int move) const;

    /// Empty unless the Store page shows.
    static std::optional<QString> transcript(const Stage& stage);

signals:
    void noticed();

private slots:
    void noteClick();

private:
    const tutorials::Step& step() const { return script_->step(step_); }
    bool isMade(int index) const;
    bool isSelected(const tutorials::Spot& spot) const;
    bool wasEntered(int index) const;
    std::vector<tutorials::Spot> wayTo(const tutorials::Move& move) const;

    const Stage& stage_;
    Session& session_;
    std::shared_ptr<const tutorials::Script> script_;
    int step_;
    QString transcript_;
    std::set<int> clicked_;
    QPointer<QQuickItem> heard_;
    int heardMove_ = -1;
};

} // namespace rowsmith::ui
