#pragma once

#include "model/import/diagrams/sketch.h"

#include <string>
#include <string_view>
#include <vector>

namespace rowsmith::diagram {

struct NumberedLine {
    int number = 0;
    std::string text;
};

/// The lines of PlantUML diagrams, without comments and with their macros expanded. A macro named like primary_key
/// or not_null also adds that mark to its line. Includes are noted in the sketch and never followed.
std::vector<NumberedLine> expandPlantUml(std::string_view text, const std::string& place, Sketch& sketch);

} // namespace rowsmith::diagram
