#include "app/window/tutorials/tutor.h"

#include "app/window/session/qt_text.h"
#include "app/window/tutorials/tutorial_list.h"

#include <QQuickWindow>

#include <algorithm>
#include <atomic>

namespace rowsmith::ui {

using tutorials::Script;

struct Tutor::Opened {
    std::shared_ptr<const Script> script;
    int step = 0; ///< -1 for only the project.
    Project project;
    std::atomic<bool> ready = false;
};

Tutor::Tutor(QObject* parent) : QObject(parent) {
    constexpr int paceMs = 450;
    looker_.setSingleShot(true);
    helper_.setInterval(paceMs);
    connect(&looker_, &QTimer::timeout, this, &Tutor::look);
    connect(&helper_, &QTimer::timeout, this, &Tutor::help);
}

void Tutor::attach(Session* session, QObject* window) {
    auto& quickWindow = dynamic_cast<QQuickWindow&>(*window);
    session_ = session;
    stage_.emplace(quickWindow);
    connect(&quickWindow, &QQuickWindow::afterAnimating, this, [this] {
        settled_ = Worker::allIdle();
        if (running())
            looker_.start();
    });
    // The window may go before the engine's singletons do.
    connect(window, &QObject::destroyed, this, [this] { script_.reset(); });
    connect(&document(), &Document::changed, this, &Tutor::followProject);
    connect(session->files(), &ProjectFiles::opened, this, &Tutor::followReplacement);
    connect(session, &Session::sampleOptionsChanged, this, [this] {
        if (running())
            read(shown_);
    });
    connect(&reader_, &Worker::failed, this, [this](const QString& reason) { session_->notify(reason); });
    try {
        tutorials_.assign(tutorialRows());
    } catch (const InputError& error) {
        session->showError("Could not read the tutorials", qt(error.what()));
    }
}

void Tutor::open(const QString& name, Opening opening) {
    tutorials::Tutorial tutorial;
    try {
        tutorial = tutorials::tutorialNamed(name.toStdString());
    } catch (const InputError& error) {
        session_->showError("Could not open the tutorial", qt(error.what()));
        return;
    }
    const int step = opening == Opening::ProjectOnly ? -1 : opening == Opening::Afresh ? 0 : savedStep(tutorial);
    const bool isUsersProject = document().isOpen() && (!running() || script_->tutorial().anyProject);
    if (opening == Opening::Resume && step > 0 && tutorial.anyProject && isUsersProject) {
        goOnWithOpenProject(tutorial, step);
        return;
    }
    opening_ = std::make_shared<Opened>();
    opening_->step = step;
    session_->files()->importWith(
        qt(tutorial.id), [tutorial, opened = opening_](const std::filesystem::path&, const Progress& progress) {
            opened->script = std::make_shared<Script>(tutorial, progress);
            opened->project = opened->step < 0 ? opened->script->example() : opened->script->before(opened->step);
            opened->ready = true;
            return opened->project;
        });
}

void Tutor::goOnWithOpenProject(const tutorials::Tutorial& tutorial, int step) {
    session_->runJob(
        "open " + qt(tutorial.id),
        [tutorial](const Progress& progress) { return std::make_shared<const Script>(tutorial, progress); },
        [this, step](const std::shared_ptr<const Script>& script) {
            begin(script, script->placeOf(tutorials::traitsOf(document().project(), true), step));
        });
}

void Tutor::followReplacement() {
    const auto opened = std::exchange(opening_, {});
    // The user may have thought better of it, and opened something else.
    if (opened && opened->ready && opened->project.schema.sameAs(document().project().schema)) {
        document().markSaved(document().project(), document().project().rowFile);
        if (opened->step >= 0)
            begin(opened->script, opened->step);
        else
            leave();
    } else if (running() && !script_->tutorial().anyProject) {
        leave();
    }
}

void Tutor::begin(std::shared_ptr<const Script> script, int step) {
    if (!running())
        usualSample_ = session_->sampleOptions();
    script_.reset();
    session_->setSampleOptions({.rows = script->tutorial().sampleRows});
    script_ = std::move(script);
    figures_ = std::make_shared<tutorials::Figures>();
    visits_.clear();
    traits_ = tutorials::traitsOf(document().project(), script_->tutorial().anyProject);
    transcript_ = Watcher::transcript(*stage_).value_or("");
    storeIsBehind_ = !script_->commandsBefore(step).empty();
    reached_ = step;
    enter(step);
    saveStep(script_->tutorial(), step);
    look();
    emit runningChanged();
}

void Tutor::enter(int step) {
    step_ = shown_ = step;
    const bool isFirstVisit = !visits_.contains(step);
    Visit& visit = visits_[step];
    // The user may have run ahead, and then only the script knows how things stood.
    const bool isAhead = this->step().change && script_->owing(traits_, step).empty();
    if (isFirstVisit || (this->step().change && !isAhead))
        visit.before = now();
    if (isFirstVisit && isAhead)
        visit.before.project = script_->before(step);
    visit.after.reset();
    visit.hasResult = false;
    watcher_ = std::make_unique<Watcher>(*stage_, *session_, script_, step, transcript_);
    connect(watcher_.get(), &Watcher::noticed, &looker_, qOverload<>(&QTimer::start));
    traitsOnEntry_ = traits_;
    aim_ = {};
    hinting_ = stuck_ = wasSaved_ = false;
    helper_.stop();
    read(step);
}

void Tutor::reopen(Opening opening) {
    const tutorials::Tutorial& tutorial = script_->tutorial();
    open(qt(tutorial.file.starts_with(":/") ? tutorial.id : tutorial.file), opening);
}

void Tutor::restart() {
    if (running())
        reopen(Opening::Afresh);
}

void Tutor::leave() {
    if (!running())
        return;
    script_.reset();
    watcher_.reset();
    figures_.reset();
    helper_.stop();
    reader_.abandon();
    session_->setSampleOptions(usualSample_);
    tutorials_.assign(tutorialRows());
    spot_ = target_ = {};
    emit pointed();
    emit runningChanged();
}

bool Tutor::mayGoOn() const {
    return shown_ < step_ || stuck_ || visits_.at(step_).after.has_value();
}

bool Tutor::mayGoBack() const {
    // What the console printed before the tutorial was resumed is gone.
    return shown_ > 0 && (visits_.contains(shown_ - 1) || script_->commandsBefore(shown_).empty());
}

void Tutor::next() {
    if (!running() || !mayGoOn())
        return;
    if (shown_ < step_) {
        read(++shown_);
    } else if (step_ + 1 == script_->stepCount()) {
        saveFinished(script_->tutorial());
        leave();
        return;
    } else {
        reached_ = std::max(reached_, step_ + 1);
        saveStep(script_->tutorial(), reached_);
        enter(step_ + 1);
        // A dialog that the last step opened has had its turn, unless this one goes on in it.
        const int move = watcher_->nextMove();
        if (step().moves.empty() || (move < std::ssize(step().moves) && watcher_->aimAt(move).blocked))
            stage_->closeDialog();
    }
    look();
}

const tutorials::Tutorial* Tutor::following() const {
    const std::vector<tutorials::Tutorial>& all = tutorials::builtInTutorials();
    const auto own = std::ranges::find(all, script_->tutorial().file, &tutorials::Tutorial::file);
    return all.end() - own > 1 ? &own[1] : nullptr;
}

void Tutor::startFollowing() {
    const tutorials::Tutorial* tutorial = running() ? following() : nullptr;
    next();
    if (tutorial && !running()) {
        stage_->closeDialog();
        open(qt(tutorial->id), Opening::Remake);
    }
}

void Tutor::back() {
    if (!running() || !mayGoBack())
        return;
    helper_.stop();
    // A step from before the tutorial was resumed is told from the script.
    --shown_;
    visits_.try_emplace(shown_, Visit{{script_->before(shown_)}, tutorials::Moment{script_->before(shown_ + 1)}});
    read(shown_);
    look();
}

} // namespace rowsmith::ui
