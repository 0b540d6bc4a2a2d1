#pragma once

#include "engine/lsm/counters.h"
#include "engine/lsm/layout.h"

#include <QVariant>

#include <string>

namespace rowsmith::ui {

/// What RegionList.qml shows of a table: a line for the table, and one for each region, MemStore and file. They say
/// which blocks were read, and why the others were not.
QList<QVariantMap> regionLines(const lsm::TableLayout& table, const lsm::ReadTrace& trace);

/// "all keys", or its first and last.
std::string rangeText(const lsm::RegionLayout& region);

} // namespace rowsmith::ui
