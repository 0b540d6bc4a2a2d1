#pragma once

#include "app/window/costs/page_model.h"
#include "app/window/session/row_list.h"

#include <QSet>

namespace rowsmith::ui {

/// All designs side by side: a line for each measure and each statement, with a bar for each design.
class CompareModel : public rowsmith::ui::PageModel {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(rowsmith::ui::RowList* lines READ lines CONSTANT)
    /// Whether the lines are those of cost-performance.
    Q_PROPERTY(bool money MEMBER money_ NOTIFY wanted)
    /// Which design gives the most for the money.
    Q_PROPERTY(QString verdict MEMBER verdict_ NOTIFY changed)

public:
    using PageModel::PageModel;

    RowList* lines() { return &lines_; }

    /// Shows the line's statement, if it has one, on the Queries page. A line with parts opens or closes.
    Q_INVOKABLE void open(int line);

private:
    using Assessments = std::vector<std::shared_ptr<const Assessment>>;

    void update(const std::shared_ptr<const Assessment>& assessment) override;
    void list();
    QList<QVariantMap> timeLines() const;
    QList<QVariantMap> moneyLines();

    std::vector<Shared<Design>> designs_;
    std::shared_ptr<const Scenario> scenario_;
    Assessments assessments_;
    RowList lines_;
    bool money_ = false;
    QString verdict_;
    QSet<QString> opened_; ///< By label.
};

} // namespace rowsmith::ui
