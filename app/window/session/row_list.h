#pragma once

#include <QAbstractListModel>
#include <QQmlEngine>
#include <QVariantMap>

namespace rowsmith::ui {

/// Rows for a view, whose delegates declare `required property var row`. Assigning reports only what differs, so
/// that delegates, and with them the focus and the scroll position, outlive an edit.
class RowList : public QAbstractListModel {
    Q_OBJECT
    QML_NAMED_ELEMENT(RowList)
    QML_UNCREATABLE("View-models own their lists")
    Q_PROPERTY(int count READ count NOTIFY countChanged)

public:
    using QAbstractListModel::QAbstractListModel;

    void assign(const QList<QVariantMap>& rows);
    const QList<QVariantMap>& rows() const { return rows_; }
    int count() const { return static_cast<int>(rows_.size()); }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : count(); }
    QVariant data(const QModelIndex& index, int /*role*/) const override { return rows_.value(index.row()); }
    QHash<int, QByteArray> roleNames() const override { return {{Qt::UserRole, "row"}}; }

signals:
    void countChanged();

private:
    QList<QVariantMap> rows_;
};

} // namespace rowsmith::ui
