#pragma once

#include "app/window/session/row_list.h"
#include "app/window/session/view_model.h"

namespace rowsmith::ui {

/// The start page's lists.
class StartModel : public rowsmith::ui::ViewModel {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(rowsmith::ui::RowList* examples READ examples CONSTANT)
    Q_PROPERTY(rowsmith::ui::RowList* recent READ recent CONSTANT)
    Q_PROPERTY(rowsmith::ui::RowList* recoverable READ recoverable CONSTANT)

public:
    explicit StartModel(QObject* parent = nullptr);

    RowList* examples() { return &examples_; }
    RowList* recent() { return &recent_; }
    RowList* recoverable() { return &recoverable_; }

    Q_INVOKABLE void recover(int index);
    Q_INVOKABLE void discard(int index);
    Q_INVOKABLE void forget(const QString& file);

private:
    void refresh() override;

    RowList examples_;
    RowList recent_;
    RowList recoverable_;
    std::vector<Autosave> autosaves_;
};

} // namespace rowsmith::ui
