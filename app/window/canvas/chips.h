#pragma once

#include <QColor>
#include <QRectF>
#include <QString>

#include <vector>

class QPainter;

namespace rowsmith::ui {

constexpr double chipHeight = 20;
constexpr double chipGap = 4;

/// A key part, a column or a table, as a word on a card.
struct Chip {
    QRectF rect;
    QString text;
    int item = -1;
};

/// Puts it after the others, or on a new line if it would leave `room`, whose height does not count.
void addChip(std::vector<Chip>& chips, const QRectF& room, const QString& text, int item);

void paintChip(QPainter& painter, const Chip& chip, const QColor& ink);

} // namespace rowsmith::ui
