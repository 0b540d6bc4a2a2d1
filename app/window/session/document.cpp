#include "app/window/session/document.h"

#include "app/window/session/qt_text.h"
#include "rules/checks/check.h"

namespace rowsmith::ui {
namespace {

constexpr int undoSteps = 500;

bool assessedAlike(const Project& one, const Project& other) {
    return !one.designs.empty() && !other.designs.empty() && one.schema.sameAs(other.schema) &&
           one.workload.sameAs(other.workload) && one.hardware == other.hardware &&
           one.designs[one.currentDesign].sameAs(other.designs[other.currentDesign]);
}

} // namespace

std::shared_ptr<const Assessment> assess(std::shared_ptr<const Scenario> scenario, Shared<Design> design,
                                         const Progress& progress) {
    auto result = std::make_shared<Assessment>();
    result->analysis = analyse(std::move(scenario), std::move(design));
    progress.check();
    result->findings = checkDesign(result->analysis);
    return result;
}

class Document::Change : public QUndoCommand {
public:
    Change(Document& document, const QString& label, Project after, Step step)
        : QUndoCommand(label.simplified()), document_(document), before_(document.project_), after_(std::move(after)),
          step_(step) {}

    void undo() override { document_.show(before_); }
    void redo() override { document_.show(after_); }
    int id() const override { return step_ == Step::WithLast ? 0 : -1; }

    bool mergeWith(const QUndoCommand* next) override {
        if (next->text() != text())
            return false;
        after_ = static_cast<const Change*>(next)->after_;
        setObsolete(after_ == before_);
        return true;
    }

private:
    Document& document_;
    Project before_;
    Project after_;
    Step step_;
};

Document::Document(QObject* parent) : QObject(parent) {
    history_.setUndoLimit(undoSteps);
    connect(&history_, &QUndoStack::indexChanged, this, &Document::historyChanged);
    connect(&history_, &QUndoStack::cleanChanged, this, &Document::historyChanged);
    connect(&assessor_, &Worker::failed, this, &Document::refused);
}

Document::~Document() {
    // A stack that is destroyed announces that it is empty.
    history_.disconnect(this);
}

const Design& Document::design() const {
    static const Design none;
    return isOpen() ? project_.design() : none;
}

const Layout& Document::layout() const {
    if (!layout_) {
        const bool hintsFit = assessment_ && assessment_->analysis.layout.schema.sameAs(project_.schema);
        layout_ = std::make_shared<Layout>(
            resolveLayout(project_.schema, design(), hintsFit ? assessment_->analysis.scenario->hints : LayoutHints{}));
    }
    return *layout_;
}

void Document::replace(Project project, bool saved) {
    project_ = std::move(project);
    rowsWere_.clear();
    rowsAre_.clear();
    assessment_.reset();
    assess();
    history_.clear();
    if (!saved)
        history_.resetClean();
    emit replaced();
    emit changed();
    emit historyChanged();
}

void Document::markSaved(const Project& written, const std::filesystem::path& rowFile) {
    const bool unchanged = written == project_;
    if (written.rowFile != rowFile) {
        if (written.rowFile != rowsAre_)
            rowsWere_ = written.rowFile;
        rowsAre_ = rowFile;
        if (project_.rowFile == written.rowFile)
            project_.rowFile = rowFile;
    }
    if (unchanged)
        history_.setClean();
    else
        history_.resetClean();
}

bool Document::edit(const QString& label, const std::function<void(Project&)>& change, Step step) {
    if (!isOpen())
        return false;
    Project after = project_;
    try {
        change(after);
    } catch (const InputError& error) {
        emit refused(qt(error.what()));
        return false;
    }
    if (after == project_)
        return false;
    history_.push(new Change(*this, label, std::move(after), step));
    return true;
}

bool Document::editDesign(const QString& label, const std::function<void(Design&, const Layout&)>& change) {
    return edit(label, [&](Project& project) {
        project.designs[project.currentDesign].edit([&](Design& design) { change(design, layout()); });
    });
}

void Document::show(Project project) {
    if (project.rowFile == rowsWere_)
        project.rowFile = rowsAre_;
    const bool alike = assessedAlike(project, project_);
    project_ = std::move(project);
    if (!alike)
        assess();
    emit changed();
}

void Document::assess() {
    layout_.reset();
    assessed_ = false;
    if (!isOpen()) {
        assessor_.abandon();
        return;
    }
    assessor_.start(
        [project = project_,
         scenario = assessment_ ? assessment_->analysis.scenario : nullptr](const Progress& progress) {
            return ui::assess(prepareScenario(project, scenario), project.designs[project.currentDesign], progress);
        },
        [this](std::shared_ptr<const Assessment> result) {
            assessment_ = std::move(result);
            assessed_ = true;
            layout_ = {assessment_, &assessment_->analysis.layout};
            emit assessed();
        });
}

} // namespace rowsmith::ui
