#include "engine/sample/vocabulary.h"

#include "engine/sample/random.h"

#include <fmt/core.h>

#include <map>

namespace rowsmith {
namespace {

using Words = std::vector<std::string>;

Words split(std::string_view text) {
    Words words(1);
    for (const char c : text)
        c == ' ' ? void(words.emplace_back()) : words.back().push_back(c);
    return words;
}

Words lowered(Words words) {
    for (std::string& word : words)
        word = asciiLower(word);
    return words;
}

Words numbers(int first, int last, int digits) {
    Words words;
    for (int number = first; number <= last; ++number)
        words.push_back(fmt::format("{:0{}}", number, digits));
    return words;
}

const char* const adjectives =
    "Amber Bright Classic Compact Copper Deep Early Folding Gentle Golden Handy Hidden Large "
    "Light Linen Little Modern Narrow Oak Plain Quiet Rapid Round Rustic Silver Simple Slate "
    "Smooth Spare Steady Sturdy Vintage Warm Woven";
const char* const nouns = "anchor basket bench blanket bottle bridge cabinet candle clock compass cushion drawer easel "
                          "garden hammer harbour journal kettle ladder lantern letter market meadow mirror notebook "
                          "orchard parcel pencil planter ribbon saddle shelf signal teapot ticket window";

std::map<Meaning, Phrasing> makePhrasings() {
    const Words given =
        split("Ad Al Am Bel Cal Cor Dan Del Ed El Fen Gal Hal Id Jan Jor Kal Len Lor Mar Mir Nor Ol Per Ros");
    const Words givenEnd = split("a en ia ian ina io is o on ette ara ric win ella ius ine");
    const Words family =
        split("Ash Bar Black Brad Brook Carl Dun Fair Fern Gar Glen Green Had Hart Haw Holl Kings Lang "
              "Lock Mal Marsh Mill North Oak Pem Rad Red Rock Shel South Stan Stone Thorn Under Wake "
              "West Whit Wick Win Wood");
    const Words familyEnd =
        split("bourne by combe croft dale den er field ford gate ham hurst ing land ley low man more "
              "ridge shaw son ston well wright worth");
    const Words town =
        split("Alder Apple Birch Bright Cedar Clear Cold Crow East Elm Fox Frost Gull Hazel High Iron Lark "
              "Long Maple Mist Moss New Otter Pine Raven Rose Salt Silver Swan Willow");
    const Words townEnd =
        split("bridge brook bury cliff crest fall field ford grove haven hill holm mere mouth port side "
              "stead ton vale wick");
    const Words hosts = split("example.com example.org example.net");
    const Words space{" "};
    return {
        {Meaning::FirstName, {{given, givenEnd}}},
        {Meaning::LastName, {{family, familyEnd}}},
        {Meaning::FullName, {{given, givenEnd, space, family, familyEnd}}},
        {Meaning::Login,
         {{lowered(split("A B C D E F G H J K L M N P R S T V")), {"."}, lowered(family), familyEnd}, 3}},
        {Meaning::Email, {{lowered(given), givenEnd, {"."}, lowered(family), familyEnd, {"@"}, hosts}, 4}},
        {Meaning::Phone, {{numbers(200, 999, 3), {"-555-"}, numbers(0, 99, 2), numbers(0, 99, 2)}}},
        {Meaning::Street,
         {{numbers(1, 999, 1), space, town, space, split("Road Lane Street Avenue Way Close Square Row")}, 4}},
        {Meaning::City, {{town, townEnd}}},
        {Meaning::Region,
         {{split("North South East West High Low Mid Far"), split("shire mark moor land vale weald fen")}}},
        {Meaning::Country,
         {{split("Ard Bel Cald Dorn Est Frel Gald Hest Isk Korv Lum Merr Nov Ost Tarn Vel"),
           split("avia onia land istan ora enia mark ovia ica uria esia any ador ain ary")}}},
        {Meaning::PostCode, {{numbers(100, 999, 3), numbers(0, 99, 2)}}},
        {Meaning::Url, {{{"https://www."}, hosts, {"/"}, lowered(split(adjectives)), {"-"}, split(nouns)}, 5}},
        {Meaning::Title,
         {{split(adjectives), space, split(nouns), space, split("set kit pack edition series range guide box")}, 4}},
        {Meaning::Status,
         {{split("open closed pending active failed paused shipped draft expired blocked queued done")}}},
        {Meaning::Category,
         {{split("standard basic premium special trial legacy custom internal partner bulk local other")}}},
        {Meaning::Colour, {{split("red green blue black white grey yellow orange purple brown silver teal")}}},
        {Meaning::Flag, {{split("Y N")}}},
    };
}

} // namespace

const Phrasing* phrasingFor(Meaning meaning) {
    static const std::map<Meaning, Phrasing> phrasings = makePhrasings();
    const auto found = phrasings.find(meaning);
    return found == phrasings.end() ? nullptr : &found->second;
}

std::string_view fillerWords() {
    static const std::string text = [] {
        const Words links = split("and with for near from under beside in on then or by");
        const Words qualities = lowered(split(adjectives));
        const Words things = split(nouns);
        Random random(0);
        std::string words;
        // Far longer than a block, or compression would find whole values again.
        while (words.size() < (1 << 19)) {
            for (const Words* kind : {&qualities, &things, &links})
                (words += random.pick(*kind)) += ' ';
        }
        return words;
    }();
    return text;
}

} // namespace rowsmith
