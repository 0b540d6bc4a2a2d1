#include "app/window/costs/cell_grid.h"

#include "app/window/look/palette.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace rowsmith::ui {

CellGrid::CellGrid(QQuickItem* parent) : QQuickPaintedItem(parent) {
    connect(this, &CellGrid::changed, this, [this] { update(); });
}

QColor CellGrid::inkFor(double value) const {
    if (!peak_.isValid())
        return faded(ink_, value);
    const float heat = std::clamp(static_cast<float>(value - 0.45) * 4, 0.0F, 1.0F);
    return faded(QColor::fromRgbF(std::lerp(ink_.redF(), peak_.redF(), heat),
                                  std::lerp(ink_.greenF(), peak_.greenF(), heat),
                                  std::lerp(ink_.blueF(), peak_.blueF(), heat)),
                 value);
}

void CellGrid::paint(QPainter* painter) {
    const int columns = rows_ > 0 ? static_cast<int>(values_.size()) / rows_ : 0;
    if (columns == 0)
        return;
    const QSizeF size(width() / columns, height() / rows_);
    // Cells too small for gaps run together, but ink keeps some width, so that one block read among thousands shows.
    const auto span = [](int index, double step) {
        const double start = std::floor(index * step);
        return std::pair(start, std::max(1.0, std::floor((index + 1) * step) - start - (step >= 4 ? 1 : 0)));
    };
    for (const bool inked : {false, true}) {
        for (int cell = 0; cell < columns * rows_; ++cell) {
            const auto [x, cellWidth] = span(cell % columns, size.width());
            const auto [y, cellHeight] = span(cell / columns, size.height());
            const double shown = inked ? std::max(cellWidth, 3.0) : cellWidth;
            painter->fillRect(QRectF(std::min(x, width() - shown), y, shown, cellHeight),
                              inked ? inkFor(values_[cell]) : ground_);
        }
    }
}

} // namespace rowsmith::ui
