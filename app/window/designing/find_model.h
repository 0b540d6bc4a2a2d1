#pragma once

#include "app/window/session/row_list.h"
#include "app/window/session/view_model.h"

namespace rowsmith::ui {

/// Finds tables, columns and HTables by part of their names.
class FindModel : public rowsmith::ui::ViewModel {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(rowsmith::ui::RowList* matches READ matches CONSTANT)

public:
    using ViewModel::ViewModel;

    RowList* matches() { return &rows_; }
    /// Whole names come first, then those that start with the text.
    Q_INVOKABLE void search(const QString& text);
    Q_INVOKABLE void choose(int match);

private:
    void refresh() override { search(text_); }

    QString text_;
    RowList rows_;
    std::vector<Subject> subjects_;
};

} // namespace rowsmith::ui
