#include "engine/sample/text_maker.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace rowsmith {
namespace {

constexpr std::string_view mailHost = "@example.org";

void appendFiller(std::string& text, size_t most, Random& random) {
    const std::string_view words = fillerWords();
    while (text.size() < most) {
        const size_t start = words.find(' ', random.below(words.size() - 64)) + 1;
        const std::string_view run = words.substr(start, most - text.size());
        text += run.substr(0, run.rfind(' ') + 1);
        if (start + run.size() < words.size())
            break;
    }
}

} // namespace

TextMaker::TextMaker(Meaning meaning, uint32_t count, double width, int longest, uint64_t salt)
    : meaning_(meaning), salt_(salt) {
    if (const Phrasing* phrasing = phrasingFor(meaning); phrasing && adopt(*phrasing, count, width, longest))
        return;
    using enum Meaning;
    if (meaning == Phone || meaning == PostCode)
        style_ = Style::Digits;
    else if (meaning == Token || meaning == Reference)
        style_ = Style::Code;
    else if (width < 3.5)
        style_ = Style::Letters;
    else if (width < 12 || meaning == Login || meaning == Email || meaning == FirstName || meaning == LastName)
        style_ = Style::Word;
    sizeTag(count);
    if (static_cast<double>(tagLength_) > std::ceil(width) || (longest > 0 && std::cmp_greater(tagLength_, longest))) {
        style_ = Style::Code;
        sizeTag(count);
    }
    const auto tag = static_cast<double>(tagLength_);
    width = std::max(tag, longest > 0 ? std::min<double>(width, longest) : width);
    if (meaning == Email && width < tag + static_cast<double>(mailHost.size()))
        meaning_ = Other;
    const double least = tag + static_cast<double>(meaning_ == Email ? mailHost.size() : 0);
    const bool varies = style_ == Style::Word || style_ == Style::Prose;
    const double reach = varies ? std::min({width / 2, width - least, longest > 0 ? longest - width : width}) : 0;
    shortest_ = width - reach;
    spread_ = 2 * reach;
}

bool TextMaker::adopt(const Phrasing& phrasing, uint32_t count, double width, int longest) {
    uint64_t combinations = 1;
    double mean = 0;
    size_t most = 0;
    for (const std::vector<std::string>& part : phrasing.parts) {
        size_t sum = 0;
        for (const std::string& word : part)
            sum += word.size();
        combinations *= part.size();
        mean += static_cast<double>(sum) / static_cast<double>(part.size());
        most += std::ranges::max(part, {}, &std::string::size).size();
    }
    if (count > combinations) {
        const size_t digits = std::to_string(count / combinations + 1).size();
        most += digits;
        mean += static_cast<double>(digits) * (1 - static_cast<double>(combinations) / count);
    }
    if ((count > combinations && phrasing.numberAfter < 0) || (longest > 0 && std::cmp_greater(most, longest)) ||
        std::abs(mean - width) > 0.15 * width)
        return false;
    phrasing_ = &phrasing;
    combinations_ = combinations;
    return true;
}

void TextMaker::sizeTag(uint32_t count) {
    combinations_ = 1;
    for (tagLength_ = 0; tagLength_ == 0 || combinations_ < count; ++tagLength_)
        combinations_ *= alphabet(tagLength_).size();
}

std::string_view TextMaker::alphabet(size_t fromEnd) const {
    constexpr std::string_view code = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    switch (style_) {
    case Style::Digits:
        return code.substr(26);
    case Style::Letters:
        return code.substr(0, 26);
    case Style::Code:
        return code;
    default:
        return fromEnd % 2 == 0 ? "bcdfghklmnprstvz" : "aeiou";
    }
}

uint64_t TextMaker::scrambled(uint32_t code) const {
    constexpr uint64_t prime = 2'654'435'761; // It divides no count of combinations, so no two codes meet.
    return (code * prime + (salt_ >> 32)) % combinations_;
}

std::string TextMaker::phrase(uint32_t code) const {
    // A single list has its likeliest words first.
    uint64_t choice = phrasing_->parts.size() == 1 ? code : scrambled(code);
    std::array<char, 128> buffer;
    char* end = buffer.data();
    for (int i = 0; i < std::ssize(phrasing_->parts); ++i) {
        const std::vector<std::string>& part = phrasing_->parts[i];
        end = std::ranges::copy(part[choice % part.size()], end).out;
        choice /= part.size();
        if (i == phrasing_->numberAfter && code >= combinations_)
            end = std::ranges::copy(std::to_string(code / combinations_ + 1), end).out;
    }
    return {buffer.data(), end};
}

std::string TextMaker::spelled(uint32_t code) const {
    Random random(salt_ + code);
    // Rounding up or down by chance keeps the mean.
    const auto length = static_cast<size_t>(shortest_ + spread_ * random.fraction() + 0.999 * random.fraction());
    const size_t end = length - (meaning_ == Meaning::Email ? mailHost.size() : 0);
    std::string text;
    text.reserve(length);
    if (style_ == Style::Prose)
        appendFiller(text, end - tagLength_, random);
    const size_t start = text.size();
    text.resize(end);
    uint64_t digits = scrambled(code);
    for (size_t fromEnd = 0; fromEnd < end - start; ++fromEnd) {
        const std::string_view letters = alphabet(fromEnd);
        char& c = text[end - 1 - fromEnd];
        if (fromEnd < tagLength_) {
            c = letters[digits % letters.size()];
            digits /= letters.size();
        } else {
            c = random.pick(letters);
        }
    }
    if (meaning_ == Meaning::Email)
        text += mailHost;
    else if (meaning_ != Meaning::Login && text[0] >= 'a')
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
}

std::string TextMaker::at(uint32_t code) const {
    return phrasing_ ? phrase(code) : spelled(code);
}

} // namespace rowsmith
