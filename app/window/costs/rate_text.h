#pragma once

#include "app/window/session/qt_text.h"
#include "model/wording.h"

#include <array>

namespace rowsmith::ui {

/// "2,500/s", "2/min" or "1/day". An `exact` one can be typed back in.
inline QString rateText(double perSecond, bool exact = false) {
    constexpr std::array units{std::pair("/s", 1), std::pair("/min", 60), std::pair("/h", 3600),
                               std::pair("/day", 86400)};
    size_t unit = 0;
    while (unit + 1 < units.size() && perSecond > 0 && perSecond * units[unit].second < 0.999)
        ++unit;
    const double count = perSecond * units[unit].second;
    return (exact ? QString::number(count, 'g', 9) : qt(countText(count))) + units[unit].first;
}

} // namespace rowsmith::ui
