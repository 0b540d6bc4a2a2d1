#pragma once

#include <QColor>

#include <array>

namespace rowsmith::ui {

/// Colours by purpose.
struct Palette {
    QColor window;  ///< Bars, and the ground behind panels.
    QColor surface; ///< Panels, cards, menus and fields.
    QColor canvas;
    QColor hover;
    QColor border;
    QColor strongBorder;
    QColor text;
    QColor mutedText;
    QColor faintText;
    QColor accent;
    QColor accentText; ///< On a ground of `accent`.
    QColor accentSoft; ///< Behind what is selected.
    QColor error;
    QColor warning;
    QColor success;
    QColor primaryKey;
    QColor scrim;
    std::array<QColor, 8> hues; ///< Tell key parts, designs and the like apart. Each is legible as text.

    QColor hue(int index) const { return hues[static_cast<size_t>(index) % hues.size()]; }
};

const Palette& lightPalette();
const Palette& darkPalette();

/// The colour at a share of its strength.
QColor faded(QColor color, double alpha);

} // namespace rowsmith::ui
