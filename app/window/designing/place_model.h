#pragma once

#include "app/window/designing/placements.h"
#include "app/window/session/row_list.h"
#include "app/window/session/view_model.h"

namespace rowsmith::ui {

/// The route that needs no dragging: every place and way for the selected tables or column, with a preview of one.
class PlaceModel : public rowsmith::ui::ViewModel {
    Q_OBJECT
    QML_ELEMENT
    /// Empty if nothing that can be placed is selected.
    Q_PROPERTY(QString name MEMBER name_ NOTIFY listed)
    Q_PROPERTY(QString filter MEMBER filter_ WRITE setFilter NOTIFY changed)
    Q_PROPERTY(rowsmith::ui::RowList* ways READ ways CONSTANT)
    /// Why there is no way, if there is none.
    Q_PROPERTY(QString refusal MEMBER refusal_ NOTIFY listed)
    Q_PROPERTY(int current MEMBER current_ WRITE setCurrent NOTIFY changed)
    Q_PROPERTY(QString description MEMBER description_ NOTIFY changed)
    Q_PROPERTY(QVariantList preview MEMBER preview_ NOTIFY changed)

public:
    using ViewModel::ViewModel;

    RowList* ways() { return &rows_; }
    /// Without a filter the list has the nearby HTables, and with one those whose names hold it.
    void setFilter(const QString& filter);
    void setCurrent(int current);
    Q_INVOKABLE void apply();

signals:
    void listed();
    void changed();

private:
    void refresh() override;

    QString name_;
    QString filter_;
    QString refusal_;
    RowList rows_;
    std::vector<std::pair<Placement, Target>> ways_;
    int current_ = 0;
    QString description_;
    QVariantList preview_;
    Worker previewer_;
};

} // namespace rowsmith::ui
