#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <random>
#include <string>

namespace rowsmith::testing {

/// Seeded choices that are the same with every standard library.
class Dice {
public:
    explicit Dice(uint64_t seed) : engine_(seed) {}

    int below(size_t end) { return static_cast<int>(engine_() % end); }
    bool oneIn(int times) { return below(times) == 0; }
    const auto& pick(const auto& choices) { return choices[below(std::size(choices))]; }
    std::string word(std::initializer_list<const char*> words) { return words.begin()[below(words.size())]; }

private:
    std::mt19937_64 engine_;
};

} // namespace rowsmith::testing
