#pragma once

#include "model/mix.h"
#include "model/value.h"

#include <fmt/core.h>

#include <string>

// A made-up directory of shops. Each name has a surname and one keyword from each of two lists, so that 20,000 pairs of
// a keyword and a province have one shop in 10,000 each, spread evenly over the table.

namespace rowsmith::directory {

constexpr int provinces = 50;
constexpr int keywordsInList = 200;
constexpr int questions = 2 * keywordsInList * provinces;

/// Different numbers below 512,000 give different words of six letters.
inline std::string word(uint64_t number) {
    constexpr uint64_t syllables = 80;
    constexpr uint64_t words = syllables * syllables * syllables;
    std::string text;
    for (number = number * 314'159 % words; text.size() < 6; number /= syllables)
        text += {"bcdfghjklmnprstv"[number % syllables / 5], "aeiou"[number % 5]};
    text.front() = static_cast<char>(text.front() - 'a' + 'A');
    return text;
}

inline std::string keyword(int question) {
    return question / provinces == 0 ? "Food" : word(question / provinces);
}

inline std::string province(int question) {
    const int number = question % provinces;
    return number == 0 ? "NY" : fmt::format("{:c}{:c}", 'A' + number / 2, 'A' + number % 2);
}

/// The two questions that the shop answers.
inline std::pair<int, int> questionsOf(int64_t id) {
    const uint64_t drawn = mix(id);
    const int first = static_cast<int>(drawn % (questions / 2));
    const int second = keywordsInList + static_cast<int>((drawn >> 32) % keywordsInList);
    return {first, second * provinces + first % provinces};
}

/// id, name, province, city, street, postcode, phone, opened
inline Row shop(int64_t id) {
    const auto [first, second] = questionsOf(id);
    const uint64_t drawn = mix(~id);
    return {id,
            fmt::format("{} {} {}", word(1000 + drawn % 20'000), keyword(first), keyword(second)),
            province(first),
            word(30'000 + (drawn >> 16) % 2000),
            fmt::format("{} {} Street", 1 + (drawn >> 28) % 900, word(40'000 + (drawn >> 40) % 9000)),
            fmt::format("{:05}", (drawn >> 8) % 100'000),
            fmt::format("555-{:07}", (drawn >> 20) % 10'000'000),
            fmt::format("{}-{:02}-{:02}", 1980 + drawn % 45, 1 + (drawn >> 12) % 12, 1 + (drawn >> 24) % 28)};
}

} // namespace rowsmith::directory
