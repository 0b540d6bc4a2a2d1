#include "model/assume/meaning.h"

#include <algorithm>
#include <unordered_map>

namespace rowsmith {
namespace {

using enum Meaning;

class Glossary {
public:
    Glossary(std::initializer_list<std::pair<Meaning, std::string_view>> entries) {
        for (const auto& [meaning, words] : entries) {
            for (std::string& word : wordsOf(words))
                meanings_.emplace(std::move(word), meaning);
        }
    }

    /// English names put their noun last, so the last word that it knows decides.
    Meaning find(const std::vector<std::string>& words) const {
        for (size_t end = words.size(); end > 0; --end) {
            if (const auto found = meanings_.find(words[end - 1]); found != meanings_.end())
                return found->second;
        }
        return Other;
    }

private:
    std::unordered_map<std::string, Meaning> meanings_;
};

bool has(const std::vector<std::string>& words, std::string_view word) {
    return std::ranges::find(words, word) != words.end();
}

/// A bare "name" takes its meaning from what is named.
Meaning nameMeaning(const std::string& owner) {
    static const Glossary owners{
        {FullName, "user customer employee person people member author contact student client profile staff actor "
                   "doctor patient professor teacher rider driver"},
        {City, "city town"},
        {Region, "region state province county"},
        {Country, "country nation"},
        {Status, "status"},
        {Colour, "colour color"}};
    const Meaning meaning = owners.find({nounOf(owner)});
    return meaning == Other ? Title : meaning;
}

Meaning textMeaning(const Table& table, const Column& column, const std::vector<std::string>& words) {
    static const Glossary glossary{
        {FirstName, "first firstname fname given forename middle"},
        {LastName, "last lastname lname surname family"},
        {FullName, "full fullname author contact"},
        {Login, "login username nickname nick handle slug"},
        {Email, "email mail"},
        {Phone, "phone telephone tel mobile fax"},
        {Street, "street address addr"},
        {City, "city town"},
        {Region, "region province county district"},
        {Country, "country nation nationality"},
        {PostCode, "zip zipcode postcode postal"},
        {Url, "url uri link website homepage avatar"},
        {Title, "title subject label caption company headline"},
        {Prose, "description comment comments body text note notes content message summary bio data reason details"},
        {Token, "password hash token secret salt checksum digest sku isbn key ip"},
        {Status, "status stage"},
        {Colour, "colour color"},
        {Reference, "id uid ref"},
        {Category, "type kind category role level tier plan gender sex currency language locale mode action team"},
        {Flag, "flag active enabled"}};
    if (has(words, "email"))
        return Email;
    if (has(words, "ip"))
        return Token;
    if (!words.empty() && words.back() == "state") {
        const bool inAddress = std::ranges::any_of(table.columns, [](const Column& other) {
            return other.name.size() >= 4 &&
                   sameName(std::string_view(other.name).substr(other.name.size() - 4), "city");
        });
        return inAddress ? Region : Status;
    }
    const Meaning meaning = glossary.find(words);
    if (meaning == Other && !words.empty() && words.back() == "name") {
        const std::string& owner = words.size() > 1 && words.end()[-2].size() > 2 ? words.end()[-2] : table.name;
        return owner == "user" && words.size() > 1 ? Login : nameMeaning(owner);
    }
    // last_error is not a surname.
    if ((meaning == FirstName || meaning == LastName) && words.back() != "name" &&
        glossary.find({words.back()}) == Other)
        return Other;
    return meaning == Other && column.type.large ? Prose : meaning;
}

Meaning numberMeaning(const std::vector<std::string>& words) {
    static const Glossary glossary{
        {Reference, "id uid ref no key"},
        {Category, "type kind category role level tier status state mode priority"},
        {Flag, "flag active enabled is has deleted"},
        {Money, "price amount total cost balance salary fee bid payment ytd cents budget revenue"},
        {Fraction, "tax discount rate ratio share probability"},
        {Quantity, "quantity qty count cnt nb num number age stock units position"},
        {Rating, "rating stars grade"},
        {Year, "year"},
        {Latitude, "lat latitude"},
        {Longitude, "lon lng longitude"}};
    const Meaning meaning = glossary.find(words);
    return meaning == Other && !words.empty() && words.back().size() > 5 && words.back().ends_with("id") ? Reference
                                                                                                         : meaning;
}

Meaning timeMeaning(const Column& column, const std::vector<std::string>& words) {
    static const Glossary glossary{
        {Birth, "birth birthday birthdate born dob"},
        {Deadline, "end ends enddate due until to expires expiry expiration expire deadline required scheduled next"},
        {Category, "start starts startdate from valid effective release departure arrival"},
        {Written, "created creation create createdate inserted added placed logged order orderdate posted entry"}};
    const Meaning meaning = glossary.find(words);
    if (meaning != Other)
        return meaning == Category ? Other : meaning;
    const std::vector<std::string> fallback = wordsOf(column.defaultSql);
    const bool defaultsToNow =
        has(fallback, "now") || has(fallback, "current") || has(fallback, "getdate") || has(fallback, "sysdate");
    return defaultsToNow || column.type.kind == TypeKind::Timestamp ? Written : Other;
}

} // namespace

Meaning meaningOf(const Table& table, const Column& column) {
    const Type& type = column.type;
    if (type.kind == TypeKind::Boolean)
        return Flag;
    if (!type.labels.empty())
        return Category;
    const std::vector<std::string> words = wordsOf(column.name);
    if (type.kind == TypeKind::Text)
        return textMeaning(table, column, words);
    if (type.isNumber())
        return numberMeaning(words);
    if (type.kind == TypeKind::Date || type.kind == TypeKind::Timestamp)
        return timeMeaning(column, words);
    return type.kind == TypeKind::Uuid && words.size() > 1 && words.back() == "id" ? Reference : Other;
}

bool isCategorical(Meaning meaning) {
    static constexpr std::array categorical{Region, Country,  Status,   Colour, Category,
                                            Flag,   Fraction, Quantity, Rating, Year};
    return std::ranges::find(categorical, meaning) != categorical.end();
}

std::vector<std::string> wordsOf(std::string_view name) {
    std::vector<std::string> words;
    bool inWord = false;
    bool afterLower = false;
    for (const char c : name) {
        const bool upper = c >= 'A' && c <= 'Z';
        const bool lower = c >= 'a' && c <= 'z';
        if (upper || lower) {
            if (!inWord || (upper && afterLower))
                words.emplace_back();
            words.back() += upper ? static_cast<char>(c - 'A' + 'a') : c;
        }
        inWord = upper || lower;
        afterLower = lower;
    }
    return words;
}

std::string nounOf(std::string_view name) {
    const std::vector<std::string> words = wordsOf(name);
    std::string noun = words.empty() ? "" : words.back();
    if (noun.ends_with("ies"))
        noun.replace(noun.size() - 3, 3, "y");
    else if (noun.ends_with("uses"))
        noun.resize(noun.size() - 2);
    else if (noun.ends_with('s') && !noun.ends_with("us") && !noun.ends_with("ss"))
        noun.pop_back();
    return noun;
}

} // namespace rowsmith
