#pragma once

#include "model/prices.h"

#include <span>
#include <string_view>

namespace rowsmith {

/// A member of Prices, as the project file, the command line and the window know it.
struct PriceField {
    const char* group;
    const char* name; ///< In JSON and on the command line.
    double Prices::* member;
    const char* label;
    const char* meaning;
    double lowest = 0;
    double highest = 1e12;
};

/// All of them, group after group.
std::span<const PriceField> priceFields();

/// Carries out "NAME=VALUE". Throws InputError for an unknown name, or a value that the field cannot take.
void setPrice(Prices& prices, std::string_view assignment);

} // namespace rowsmith
