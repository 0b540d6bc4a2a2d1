#pragma once

#include "engine/lsm/layout.h"

#include <QVariant>

namespace rowsmith::ui {

/// What StoreRegions.qml shows: for each region its log, and for each of its families the MemStore and the files.
QList<QVariantMap> storeLines(const lsm::TableLayout& table);

/// The numbers "regions", "logEdits", "memStoreCells" and "files", and the texts above the four columns.
QVariantMap storeTotals(const lsm::TableLayout& table);

} // namespace rowsmith::ui
