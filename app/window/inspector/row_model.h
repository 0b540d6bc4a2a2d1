#pragma once

#include "app/window/session/row_list.h"
#include "app/window/session/view_model.h"

namespace rowsmith::ui {

/// One sample row of the selected HTable's root, beside the cells that it becomes.
class RowModel : public rowsmith::ui::ViewModel {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QString htable MEMBER htable_ NOTIFY changed)
    Q_PROPERTY(QString table MEMBER table_ NOTIFY changed)
    Q_PROPERTY(int row MEMBER row_ NOTIFY changed)
    Q_PROPERTY(int rowCount MEMBER rowCount_ NOTIFY changed)
    Q_PROPERTY(rowsmith::ui::RowList* columns READ columns CONSTANT)
    /// A line with a "key" starts each HBase row.
    Q_PROPERTY(rowsmith::ui::RowList* cells READ cells CONSTANT)
    /// The "name", "text" and "share" of each kind of byte: values first, and then the overhead.
    Q_PROPERTY(QVariantList bytes MEMBER bytes_ NOTIFY changed)
    Q_PROPERTY(QString summary MEMBER summary_ NOTIFY changed)

public:
    explicit RowModel(QObject* parent = nullptr);

    RowList* columns() { return &columns_; }
    RowList* cells() { return &cells_; }
    Q_INVOKABLE void show(int row);

signals:
    void changed();

private:
    void refresh() override { show(row_); }

    QString htable_;
    QString table_;
    int row_ = 0;
    int rowCount_ = 0;
    RowList columns_;
    RowList cells_;
    QVariantList bytes_;
    QString summary_ = "Making the sample…";
    Worker worker_;
};

} // namespace rowsmith::ui
