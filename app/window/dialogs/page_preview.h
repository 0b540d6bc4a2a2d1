#pragma once

#include <QString>

namespace rowsmith::ui {

/// One of our exported HTML pages in the rich text that Qt can draw, cut short after about `mostLetters`.
QString richTextOf(const QString& page, qsizetype mostLetters);

} // namespace rowsmith::ui
