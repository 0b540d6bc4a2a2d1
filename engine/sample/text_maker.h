#pragma once

#include "engine/sample/random.h"
#include "engine/sample/vocabulary.h"

#include <cstdint>
#include <string>

namespace rowsmith {

/// Numbered texts that suit a meaning. They are ASCII and differ under every collation.
class TextMaker {
public:
    /// `count` is at most 36 to the power of `longest`, which is 0 for no limit. `width` is the mean length to aim for.
    TextMaker(Meaning meaning, uint32_t count, double width, int longest, uint64_t salt);

    std::string at(uint32_t code) const;

private:
    enum class Style { Digits, Letters, Code, Word, Prose };

    bool adopt(const Phrasing& phrasing, uint32_t count, double width, int longest);
    void sizeTag(uint32_t count);
    std::string_view alphabet(size_t fromEnd) const;
    uint64_t scrambled(uint32_t code) const;
    std::string phrase(uint32_t code) const;
    std::string spelled(uint32_t code) const;

    Meaning meaning_;
    uint64_t salt_;
    const Phrasing* phrasing_ = nullptr;
    uint64_t combinations_ = 1; ///< Of the phrasing, or else of the tag.
    Style style_ = Style::Prose;
    size_t tagLength_ = 0; ///< The last characters of a spelled text, which tell it from the others.
    double shortest_ = 0;
    double spread_ = 0;
};

} // namespace rowsmith
