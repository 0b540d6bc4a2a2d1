#pragma once

#include "app/window/session/document.h"
#include "app/window/session/project_files.h"
#include "app/window/session/sample_cache.h"
#include "app/window/session/selection.h"
#include "app/window/session/worker.h"

#include <QObject>
#include <QQmlEngine>
#include <QVariantMap>

#include <memory>

namespace rowsmith::ui {

/// All that the panels of one window share. It needs no window itself, so tests make their own.
class Session : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_SINGLETON
    Q_PROPERTY(rowsmith::ui::Document* document READ document CONSTANT)
    Q_PROPERTY(rowsmith::ui::Selection* selection READ selection CONSTANT)
    Q_PROPERTY(rowsmith::ui::ProjectFiles* files READ files CONSTANT)
    Q_PROPERTY(rowsmith::ui::Worker* job READ job CONSTANT)
    Q_PROPERTY(QString jobTitle MEMBER jobTitle_ NOTIFY jobStarted)
    Q_PROPERTY(bool outsideWanted READ outsideWanted WRITE setOutsideWanted NOTIFY outsideWantedChanged)

public:
    explicit Session(QObject* parent = nullptr);

    Document* document() { return &document_; }
    Selection* selection() { return &selection_; }
    ProjectFiles* files() { return &files_; }
    Worker* job() { return &job_; }
    const std::shared_ptr<SampleCache>& samples() const { return samples_; }
    /// The size and seed of the sample that costs are measured on.
    const SampleOptions& sampleOptions() const { return sampleOptions_; }
    void setSampleOptions(const SampleOptions& options);
    /// Whether the user has asked to see the places for search indexes and for tables that stay in SQL.
    bool outsideWanted() const { return outsideWanted_; }
    void setOutsideWanted(bool wanted);

    /// Runs work that the user waits for (see Worker::start), behind a progress bar with a Cancel button. `title`
    /// finishes "Could not ...", as in "import shop.sql", and a failure is shown under it.
    template <typename Work, typename Done>
    void runJob(const QString& title, Work work, Done done) {
        jobTitle_ = title;
        emit jobStarted();
        job_.start(std::move(work), std::move(done));
    }

    /// Shows NAME.qml, a Sheet, with these properties set. It is destroyed once closed.
    Q_INVOKABLE void openDialog(const QString& name, const QVariantMap& properties = {});
    /// Shows the dialog that app/window/dialogs/pages.cpp lists under this name.
    Q_INVOKABLE void openForm(const QString& kind) { openDialog("FormDialog", {{"kind", kind}}); }
    /// Brings up a page of the bottom panel: "Findings", "Queries", "Compare" or "Store".
    Q_INVOKABLE void showPage(const QString& page) { emit pageRequested(page); }
    /// Brings up the Findings page with this finding current.
    Q_INVOKABLE void showFinding(const QString& id);
    Q_INVOKABLE void showError(const QString& title, const QString& message);
    /// A line that fades by itself. With a `dialog`, it has a button that opens it.
    Q_INVOKABLE void notify(const QString& text, const QString& button = {}, const QString& dialog = {});

    /// Small preferences that outlive the window, such as the size of a panel.
    Q_INVOKABLE void remember(const QString& name, const QVariant& value) const;
    Q_INVOKABLE double recall(const QString& name, double otherwise) const;

signals:
    void jobStarted();
    void sampleOptionsChanged();
    void outsideWantedChanged();
    void dialogRequested(const QString& name, const QVariantMap& properties);
    void pageRequested(const QString& page);
    void findingRequested(const QString& id);
    void notified(const QString& text, const QString& button, const QString& dialog);

private:
    Document document_;
    Selection selection_{document_};
    ProjectFiles files_{*this, document_};
    std::shared_ptr<SampleCache> samples_ = std::make_shared<SampleCache>();
    SampleOptions sampleOptions_;
    bool outsideWanted_ = false;
    QString jobTitle_;
    Worker job_;
};

} // namespace rowsmith::ui
