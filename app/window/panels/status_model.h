#pragma once

#include "app/window/session/view_model.h"

namespace rowsmith::ui {

/// The status bar: the size of the source, and what the current design costs.
class StatusModel : public rowsmith::ui::ViewModel {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QString source MEMBER source_ NOTIFY changed)
    Q_PROPERTY(QStringList skipped MEMBER skipped_ NOTIFY changed)
    Q_PROPERTY(int errors MEMBER errors_ NOTIFY changed)
    Q_PROPERTY(int warnings MEMBER warnings_ NOTIFY changed)
    Q_PROPERTY(QString storage MEMBER storage_ NOTIFY changed)
    /// Empty while there is no statement that can run.
    Q_PROPERTY(QString cost MEMBER cost_ NOTIFY changed)
    /// What the last edit did to the cost, such as "was 12 ms".
    Q_PROPERTY(QString trend MEMBER trend_ NOTIFY changed)
    Q_PROPERTY(bool improved MEMBER improved_ NOTIFY changed)
    /// Such as "2 statements cannot run": the cost leaves them out.
    Q_PROPERTY(QString caveat MEMBER caveat_ NOTIFY changed)

public:
    using ViewModel::ViewModel;

signals:
    void changed();

private:
    void refresh() override;
    void showAssessment(const std::shared_ptr<const Assessment>& assessment);

    std::shared_ptr<const Assessment> shown_;
    QString source_;
    QStringList skipped_;
    int errors_ = 0;
    int warnings_ = 0;
    QString storage_;
    QString cost_;
    QString trend_;
    bool improved_ = false;
    QString caveat_;
};

} // namespace rowsmith::ui
