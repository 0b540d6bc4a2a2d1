#pragma once

#include "engine/sample/sample.h"
#include "model/layout/layout.h"

#include <QVariantList>

namespace rowsmith::ui {

/// A few of the HTable's first row keys in byte order, from more than one value of the leading part. Each has its
/// "bytes" and its "parts", and each part a "text" and a "hue", which is -1 for the salt.
QVariantList sampleKeys(const Layout& layout, int htable, const Sample& sample, const Progress& progress = {});

} // namespace rowsmith::ui
