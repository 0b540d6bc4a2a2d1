#pragma once

#include "app/window/costs/page_model.h"
#include "app/window/session/row_list.h"

namespace rowsmith::ui {

/// All designs side by side: a line for each measure and each statement, with a bar for each design.
class CompareModel : public rowsmith::ui::PageModel {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(rowsmith::ui::RowList* lines READ lines CONSTANT)

public:
    using PageModel::PageModel;

    RowList* lines() { return &lines_; }

    /// Shows the line's statement, if it has one, on the Queries page.
    Q_INVOKABLE void open(int line);

private:
    using Assessments = std::vector<std::shared_ptr<const Assessment>>;

    void update(const std::shared_ptr<const Assessment>& assessment) override;
    void list();

    std::vector<Shared<Design>> designs_;
    std::shared_ptr<const Scenario> scenario_;
    Assessments assessments_;
    RowList lines_;
};

} // namespace rowsmith::ui
