#pragma once

#include "app/window/session/worker.h"
#include "model/project.h"
#include "rules/checks/finding.h"
#include "rules/plan/analysis.h"

#include <QObject>
#include <QQmlEngine>
#include <QUndoStack>

#include <functional>
#include <memory>

namespace rowsmith::ui {

/// What is known of one design of one snapshot. It never changes, so any thread may read it.
struct Assessment {
    Analysis analysis;
    Findings findings;
};

std::shared_ptr<const Assessment> assess(std::shared_ptr<const Scenario> scenario, Shared<Design> design,
                                         const Progress& progress = {});

/// The open project and its history. Every change goes through edit() and is one step of undo.
class Document : public QObject {
    Q_OBJECT
    QML_NAMED_ELEMENT(Document)
    QML_UNCREATABLE("Use Session.document")
    Q_PROPERTY(bool open READ isOpen NOTIFY replaced)
    Q_PROPERTY(bool modified READ modified NOTIFY historyChanged)
    Q_PROPERTY(QString undoText READ undoText NOTIFY historyChanged)
    Q_PROPERTY(QString redoText READ redoText NOTIFY historyChanged)

public:
    /// WithLast joins the edit to the one before if that has the same label, as for a held arrow key.
    enum class Step { Own, WithLast };

    explicit Document(QObject* parent = nullptr);
    ~Document() override;

    bool isOpen() const { return !project_.designs.empty(); }
    const Project& project() const { return project_; }
    const Schema& schema() const { return *project_.schema; }
    /// An empty design while nothing is open.
    const Design& design() const;
    /// Always that of design(), and good until the next edit.
    const Layout& layout() const;

    /// Null while the project has changed since the last one was worked out.
    std::shared_ptr<const Assessment> assessment() const { return assessed_ ? assessment_ : nullptr; }
    /// The last one worked out, to show in the meantime. Its indexes may not fit the project. Null at first.
    const std::shared_ptr<const Assessment>& lastAssessment() const { return assessment_; }

    /// Starts afresh, with no history. An empty Project closes the document.
    void replace(Project project, bool saved);
    /// `written` is the snapshot that went to disk, and `rowFile` is where its rows lie from now on.
    void markSaved(const Project& written, const std::filesystem::path& rowFile);

    /// `label` finishes "Undo ...", as in "move orders". If `change` throws InputError, nothing changes and refused()
    /// is emitted. Returns whether the project changed.
    bool edit(const QString& label, const std::function<void(Project&)>& change, Step step = Step::Own);
    /// The same for the current design. The layout is that of the design before the change.
    bool editDesign(const QString& label, const std::function<void(Design&, const Layout&)>& change);

    Q_INVOKABLE void undo() { history_.undo(); }
    Q_INVOKABLE void redo() { history_.redo(); }
    bool modified() const { return isOpen() && !history_.isClean(); }
    QString undoText() const { return history_.undoText(); }
    QString redoText() const { return history_.redoText(); }

signals:
    /// Another project was opened, or this one closed. changed() follows.
    void replaced();
    void changed();
    void assessed();
    void historyChanged();
    void refused(const QString& reason);

private:
    class Change;

    void show(Project project);
    void assess();

    Project project_;
    QUndoStack history_;
    std::filesystem::path rowsWere_; ///< Snapshots that name this row file mean rowsAre_.
    std::filesystem::path rowsAre_;
    mutable std::shared_ptr<const Layout> layout_;
    std::shared_ptr<const Assessment> assessment_;
    bool assessed_ = false;
    Worker assessor_;
};

} // namespace rowsmith::ui
