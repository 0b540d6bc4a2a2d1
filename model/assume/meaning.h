#pragma once

#include "model/schema.h"

#include <string>
#include <string_view>
#include <vector>

namespace rowsmith {

/// What a column seems to hold, going by its type and name.
enum class Meaning {
    Other,
    // Text
    FirstName,
    LastName,
    FullName,
    Login,
    Email,
    Phone,
    Street,
    City,
    Region,
    Country,
    PostCode,
    Url,
    Title,
    Prose,
    Token,
    Status,
    Colour,
    // Text or numbers
    Reference,
    Category,
    Flag,
    // Numbers
    Money,
    Fraction,
    Quantity,
    Rating,
    Year,
    Latitude,
    Longitude,
    // Dates and timestamps
    Written,
    Birth,
    Deadline,
};

Meaning meaningOf(const Table& table, const Column& column);

/// Whether more rows bring no more different values.
bool isCategorical(Meaning meaning);

/// The words of a name such as orderLineID or o_street_2, in lower case and without digits.
std::vector<std::string> wordsOf(std::string_view name);

/// The last of those words, without a plural ending.
std::string nounOf(std::string_view name);

} // namespace rowsmith
