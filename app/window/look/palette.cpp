#include "app/window/look/palette.h"

namespace rowsmith::ui {

const Palette& lightPalette() {
    static const Palette palette{
        .window = 0xf8f9fb,
        .surface = 0xffffff,
        .canvas = 0xf1f3f6,
        .hover = 0xeceff4,
        .border = 0xdde1e8,
        .strongBorder = 0xb9c0cc,
        .text = 0x1b2130,
        .mutedText = 0x555f72,
        .faintText = 0x737c8e,
        .accent = 0x3558d8,
        .accentText = 0xffffff,
        .accentSoft = 0xe6ecfd,
        .error = 0xc62838,
        .warning = 0xa35f00,
        .success = 0x14783c,
        .primaryKey = 0xb7790a,
        .scrim = QColor(20, 26, 40, 90),
        .hues = {0x3558d8, 0x0b7f74, 0xb4500c, 0x8640c9, 0xbf2d73, 0x4d7c0f, 0x0a73a3, 0x8a6508}};
    return palette;
}

const Palette& darkPalette() {
    static const Palette palette{
        .window = 0x191c23,
        .surface = 0x21252e,
        .canvas = 0x13151b,
        .hover = 0x2c313d,
        .border = 0x323845,
        .strongBorder = 0x515a6c,
        .text = 0xe6e9f0,
        .mutedText = 0xa9b1c1,
        .faintText = 0x868fa2,
        .accent = 0x7f9cff,
        .accentText = 0x10162b,
        .accentSoft = 0x293354,
        .error = 0xff8189,
        .warning = 0xf0b24d,
        .success = 0x5fd08c,
        .primaryKey = 0xe8b84f,
        .scrim = QColor(0, 0, 0, 140),
        .hues = {0x8ba6ff, 0x4ccfc0, 0xf59f62, 0xc39bf5, 0xf58bbb, 0xa6d160, 0x62c0ee, 0xdcc05f}};
    return palette;
}

QColor faded(QColor color, double alpha) {
    color.setAlphaF(static_cast<float>(alpha));
    return color;
}

} // namespace rowsmith::ui
