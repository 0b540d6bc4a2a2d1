#pragma once

#include "app/window/session/view_model.h"

namespace rowsmith::ui {

/// The model of a page that works in the background, and only while it shows.
class PageModel : public rowsmith::ui::ViewModel {
    Q_OBJECT
    QML_ANONYMOUS
    Q_PROPERTY(bool showing MEMBER showing_ NOTIFY wanted)
    Q_PROPERTY(rowsmith::ui::Worker* job READ job CONSTANT)
    /// Why the last work failed.
    Q_PROPERTY(QString error MEMBER error_ NOTIFY changed)

public:
    explicit PageModel(QObject* parent = nullptr);

    Worker* job() { return &job_; }

signals:
    /// Something that the work depends on has changed, other than the project.
    void wanted();
    void changed();

protected:
    /// Called while the page shows and the assessment is fresh, whenever anything may have changed.
    virtual void update(const std::shared_ptr<const Assessment>& assessment) = 0;
    void setError(const QString& error);

private:
    void refresh() final;

    bool showing_ = false;
    QString error_;
    Worker job_;
};

} // namespace rowsmith::ui
