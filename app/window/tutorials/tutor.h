#pragma once

#include "app/tutorials/figures.h"
#include "app/tutorials/script.h"
#include "app/window/session/row_list.h"
#include "app/window/session/session.h"
#include "app/window/tutorials/watcher.h"

#include <QObject>
#include <QQmlEngine>
#include <QRectF>
#include <QTimer>

#include <map>
#include <memory>
#include <optional>

namespace rowsmith::ui {

/// Leads the user through a tutorial. tutor.cpp starts, ends and turns its steps, tutor_watching.cpp follows the
/// user, and tutor_helping.cpp acts for them.
class Tutor : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_SINGLETON
    /// As tutorialRows() gives them.
    Q_PROPERTY(rowsmith::ui::RowList* tutorials READ tutorials CONSTANT)
    Q_PROPERTY(bool running READ running NOTIFY runningChanged)
    /// All that the card shows. describe() has its fields.
    Q_PROPERTY(QVariantMap card READ card NOTIFY cardChanged)
    /// What to click or take, and where to drop it, in the window. Either may be empty.
    Q_PROPERTY(QRectF spot READ spot NOTIFY pointed)
    Q_PROPERTY(QRectF target READ target NOTIFY pointed)
    Q_PROPERTY(bool overDialog MEMBER overDialog_ NOTIFY pointed)
    /// The room that the card takes at the bottom right, which the workspace and dialogs leave free.
    Q_PROPERTY(double cardWidth MEMBER cardWidth_ NOTIFY resized)
    Q_PROPERTY(double cardHeight MEMBER cardHeight_ NOTIFY resized)

public:
    explicit Tutor(QObject* parent = nullptr);

    /// Once, before anything else.
    Q_INVOKABLE void attach(rowsmith::ui::Session* session, QObject* window);

    RowList* tutorials() { return &tutorials_; }
    bool running() const { return script_ != nullptr; }
    QVariantMap card() const { return card_; }
    QRectF spot() const { return spot_; }
    QRectF target() const { return target_; }
    /// Null unless one is running.
    const tutorials::Script* script() const { return script_.get(); }
    const Watcher::Aim& aim() const { return aim_; }
    /// The pause before each move that is made for the user, so that they can follow it.
    void setPace(int milliseconds) { helper_.setInterval(milliseconds); }

    /// `name` is as for tutorialNamed. It goes on where the user left off, and asks first if work would be lost.
    /// One that takes any project goes on with the open one.
    Q_INVOKABLE void start(const QString& name) { open(name, Opening::Resume); }
    Q_INVOKABLE void startFile(const QUrl& file) { open(file.toLocalFile(), Opening::Resume); }
    /// Only its project, with no steps.
    Q_INVOKABLE void openProject(const QString& name) { open(name, Opening::ProjectOnly); }
    Q_INVOKABLE void restart();
    /// The project stays open.
    Q_INVOKABLE void leave();
    /// Does nothing until the step is done, or cannot be.
    Q_INVOKABLE void next();
    /// From the last step, finishes this tutorial and starts the one after it.
    Q_INVOKABLE void startFollowing();
    /// Shows an earlier step again, and changes nothing.
    Q_INVOKABLE void back();

    /// Shows or hides it, and brings what is pointed at into view.
    Q_INVOKABLE void toggleHint();
    Q_INVOKABLE void doStep();
    /// Only the move that is pointed at.
    Q_INVOKABLE void doMove();
    /// Puts back what earlier steps did, as one edit.
    Q_INVOKABLE void restore();

    /// Catches up with the window. It happens by itself after each frame.
    void look();

signals:
    void runningChanged();
    void cardChanged();
    void pointed();
    void resized();
    /// It points at something new.
    void aimed();

private:
    /// Resume and Remake both go to the saved step, but only Resume may keep the project that is open.
    enum class Opening { Resume, Remake, Afresh, ProjectOnly };

    struct Visit {
        tutorials::Moment before;
        std::optional<tutorials::Moment> after; ///< While the step is done.
        tutorials::Readings readings;
        bool hasResult = false; ///< `readings` has the result's figures.
    };

    struct Surroundings {
        QSizeF size; ///< Of the control or the canvas that is pointed at.
        double cardHeight = 0;
        bool carrying = false;

        bool operator==(const Surroundings&) const = default;
    };

    Document& document() const { return *session_->document(); }
    const tutorials::Step& step() const { return script_->step(step_); }

    void open(const QString& name, Opening opening);
    void goOnWithOpenProject(const tutorials::Tutorial& tutorial, int step);
    void followReplacement();
    void begin(std::shared_ptr<const tutorials::Script> script, int step);
    void enter(int step);
    bool mayGoOn() const;
    bool mayGoBack() const;
    void reopen(Opening opening);
    /// Null unless it is built in, and not the last.
    const tutorials::Tutorial* following() const;

    void followProject();
    void judge();
    void point();
    void read(int step);
    tutorials::Moment now() const;
    void describe();
    QVariantList describeMoves() const;

    void help();
    bool catchUpStore();

    struct Opened;

    Session* session_ = nullptr;
    std::optional<Stage> stage_;
    RowList tutorials_;
    std::shared_ptr<Opened> opening_; ///< Filled by the job that makes the project.
    std::shared_ptr<const tutorials::Script> script_;
    SampleOptions usualSample_;

    int reached_ = 0; ///< The furthest step.
    int step_ = 0;    ///< The one in hand, which after an undo is an earlier one.
    int shown_ = 0;   ///< The one on the card, which is earlier still while the user looks back.
    std::map<int, Visit> visits_;
    std::unique_ptr<Watcher> watcher_;
    tutorials::Traits traits_;
    tutorials::Traits traitsOnEntry_;
    std::vector<std::string> lacking_;
    bool wasSaved_ = false; ///< The project had nothing of the user's own when the step was last waited for.
    bool storeIsBehind_ = false;
    QString transcript_;

    Watcher::Aim aim_;
    Surroundings around_;
    bool hinting_ = false;
    bool stuck_ = false;
    int triesLeft_ = 0;
    bool settled_ = false; ///< A frame has been laid out since the last move, and since any work ended.
    QVariantMap card_;
    QRectF spot_;
    QRectF target_;
    bool overDialog_ = false;
    double cardWidth_ = 0;
    double cardHeight_ = 0;

    QTimer looker_;
    QTimer helper_;
    std::shared_ptr<tutorials::Figures> figures_;
    Worker reader_;
};

} // namespace rowsmith::ui
