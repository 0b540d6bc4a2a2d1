#include "app/window/session/row_list.h"

namespace rowsmith::ui {

void RowList::assign(const QList<QVariantMap>& rows) {
    const int before = count();
    const int after = static_cast<int>(rows.size());
    if (after < before) {
        beginRemoveRows({}, after, before - 1);
        rows_.resize(after);
        endRemoveRows();
    }
    for (int i = 0; i < count(); ++i) {
        if (rows_[i] != rows[i]) {
            rows_[i] = rows[i];
            emit dataChanged(index(i), index(i));
        }
    }
    if (after > before) {
        beginInsertRows({}, before, after - 1);
        rows_ = rows;
        endInsertRows();
    }
    if (after != before)
        emit countChanged();
}

} // namespace rowsmith::ui
