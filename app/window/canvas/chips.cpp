#include "app/window/canvas/chips.h"

#include "app/window/canvas/drawing.h"
#include "app/window/look/theme.h"

#include <QFontMetricsF>
#include <QHash>

#include <algorithm>
#include <cmath>

namespace rowsmith::ui {
namespace {

double chipWidth(const QString& text) {
    // Key parts repeat across a large design, and measuring text is the slow part of laying it out.
    static QHash<QString, double> widths;
    double& width = widths[text];
    if (width == 0)
        width = std::ceil(QFontMetricsF(Theme::captionFont()).horizontalAdvance(text)) + 14;
    return width;
}

} // namespace

void addChip(std::vector<Chip>& chips, const QRectF& room, const QString& text, int item) {
    const double width = std::min(chipWidth(text), room.width());
    QPointF next = chips.empty() ? room.topLeft() : chips.back().rect.topRight() + QPointF(chipGap, 0);
    if (next.x() + width > room.right())
        next = {room.left(), next.y() + chipHeight + chipGap};
    chips.push_back({{next, QSizeF(width, chipHeight)}, text, item});
}

void paintChip(QPainter& painter, const Chip& chip, const QColor& ink) {
    fillRounded(painter, chip.rect, 5, faded(ink, 0.15));
    drawLabel(painter, chip.rect.adjusted(6, 0, -6, 0), chip.text, Theme::captionFont(), ink, Qt::AlignHCenter);
}

} // namespace rowsmith::ui
