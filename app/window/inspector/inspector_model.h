#pragma once

#include "app/window/session/form.h"
#include "app/window/session/view_model.h"

#include <QSet>

namespace rowsmith::ui {

/// Shows and edits whatever is selected.
class InspectorModel : public rowsmith::ui::ViewModel {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QString icon MEMBER icon_ NOTIFY changed)
    Q_PROPERTY(QString kind MEMBER kind_ NOTIFY changed)
    Q_PROPERTY(QString title MEMBER title_ NOTIFY changed)
    Q_PROPERTY(rowsmith::ui::Form* form READ form CONSTANT)

public:
    explicit InspectorModel(QObject* parent = nullptr);

    Form* form() { return &form_; }

signals:
    void changed();
    /// Something else is selected now.
    void turned();

private:
    void refresh() override {}
    void followSelection() override;
    void describe();
    void findSampleKeys();

    QString icon_;
    QString kind_;
    QString title_;
    Form form_;
    QSet<QString> openFolds_;
    std::array<int, 6> shown_{};

    std::shared_ptr<const Assessment> keysFrom_;
    int keysOf_ = -1;
    QVariantList keys_;
    Worker sampler_;
};

} // namespace rowsmith::ui
