#include "model/key_names.h"

#include "model/names.h"
#include "model/wording.h"

#include <algorithm>
#include <array>
#include <span>

namespace rowsmith {
namespace {

using Words = std::span<const std::string>;

bool isUpper(char c) {
    return c >= 'A' && c <= 'Z';
}

bool isLower(char c) {
    return c >= 'a' && c <= 'z';
}

std::string singular(std::string word) {
    if (word == "people")
        return "person";
    if (word == "children")
        return "child";
    if (word.size() > 4 && word.ends_with("ies") && word != "movies" && word != "cookies" && word != "series")
        return word.replace(word.size() - 3, 3, "y");
    for (const std::string_view ending : {"sses", "xes", "ches", "shes", "tuses"}) {
        if (word.ends_with(ending))
            return word.erase(word.size() - 2);
    }
    if (word.size() > 3 && word.ends_with('s') && !word.ends_with("ss") && !word.ends_with("tus") &&
        !word.ends_with("is"))
        word.pop_back();
    return word;
}

/// A name that many tables give to their key.
bool isCommon(Words words) {
    static constexpr std::array common{"id", "key", "code", "uuid", "guid", "no", "num", "number", "pk", "name", "nr"};
    return words.size() == 1 && std::ranges::find(common, words[0]) != common.end();
}

bool endsWith(Words words, Words ending) {
    return ending.size() <= words.size() && std::ranges::equal(words.last(ending.size()), ending);
}

/// The same letters, wherever the words divide: {"orderline"} and {"order", "line"}.
bool spelledAlike(Words one, Words other) {
    if (one.empty() || other.empty() || one[0][0] != other[0][0])
        return false;
    return joined({one.begin(), one.end()}, "") == joined({other.begin(), other.end()}, "");
}

} // namespace

std::vector<std::string> nameWords(std::string_view name) {
    std::vector<std::string> words;
    size_t start = 0;
    for (size_t i = 0; i <= name.size(); ++i) {
        const bool gap = i == name.size() || std::string_view("_-. #").find(name[i]) != std::string_view::npos;
        const bool hump = !gap && i > start && isUpper(name[i]) &&
                          (!isUpper(name[i - 1]) || (i + 1 < name.size() && isLower(name[i + 1])));
        if ((gap || hump) && i > start)
            words.push_back(singular(asciiLower(name.substr(start, i - start))));
        if (gap || hump)
            start = gap ? i + 1 : i;
    }
    return words;
}

bool canMatch(const Type& one, const Type& other) {
    const auto textual = [](const Type& type) { return type.kind == TypeKind::Text || type.kind == TypeKind::Uuid; };
    return one.kind == other.kind || (one.isNumber() && other.isNumber()) || (textual(one) && textual(other));
}

KeyName::KeyName(std::string_view table, std::string_view column)
    : table_(nameWords(table.substr(table.rfind('.') + 1))), key_(nameWords(column)), bareKey_(key_),
      referringName_(column) {
    if (key_.size() > 1 && (isCommon(Words(key_).last(1)) && endsWith(table_, Words(key_).first(key_.size() - 1))))
        bareKey_ = {key_.back()};
    if (isCommon(key_) && !table_.empty())
        referringName_ = joined(table_, "_") + "_" + key_[0];
}

KeyName::Likeness KeyName::likeness(const std::vector<std::string>& column) const {
    if (column.empty() || table_.empty() || key_.empty())
        return None;
    // What is left of the column's name without "fk" and the key's: the name of what it refers to.
    Words stem = column;
    if (stem.size() > 1 && (stem.front() == "fk" || stem.back() == "fk"))
        stem = stem.front() == "fk" ? stem.subspan(1) : stem.first(stem.size() - 1);
    const Words whole = stem;
    if (endsWith(stem, bareKey_))
        stem = stem.first(stem.size() - bareKey_.size());
    else if (stem.back() == "id" && isCommon(bareKey_))
        stem = stem.first(stem.size() - 1);
    else if (stem.front() == bareKey_.front() && isCommon(bareKey_))
        stem = stem.subspan(1);
    const bool namesKey = stem.size() < whole.size() && !stem.empty();

    if (namesKey && spelledAlike(stem, table_))
        return Exact;
    if (whole.size() == 1 && whole[0][0] == table_[0][0] && whole[0] == joined(table_, "") + joined(bareKey_, ""))
        return Exact;
    if (!isCommon(key_) && spelledAlike(whole, key_))
        return SameAsKey;
    if (namesKey && endsWith(stem, table_))
        return WithRole;
    if (namesKey && endsWith(table_, stem))
        return ShortTable;
    if (endsWith(table_, whole) && !isCommon(whole))
        return TableAlone;
    if (!isCommon(key_) && endsWith(whole, key_))
        return EndsInKey;
    if (key_.back() == "id" && whole.back() == "id" && spelledAlike(whole.first(whole.size() - 1), table_))
        return LastWord;
    return namesKey && stem.back() == table_.back() ? LastWord : None;
}

bool KeyName::isOwnId() const {
    return bareKey_ == std::vector<std::string>{"id"} || joined(key_, "") == joined(table_, "") + "id";
}

} // namespace rowsmith
