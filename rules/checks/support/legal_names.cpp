#include "rules/checks/support/legal_names.h"

#include "model/layout/row_key.h"

#include <unordered_set>

namespace rowsmith {
namespace {

constexpr size_t longestFamily = 127;

std::string madeOf(std::string name, std::string_view punctuation) {
    for (char& c : name) {
        const bool plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
        if (!plain && punctuation.find(c) == std::string_view::npos)
            c = '_';
    }
    return name;
}

std::string legalTable(const std::string& name) {
    const size_t colon = name.find(':');
    const std::string space = colon == std::string::npos ? "" : madeOf(name.substr(0, colon), "_");
    std::string table = madeOf(name.substr(colon + 1), "_-.");
    if (table.empty() || table.front() == '.' || table.front() == '-' || table == "zookeeper" || name == sequenceTable)
        table.insert(0, "t");
    return space.empty() || space == "hbase" ? table : space + ":" + table;
}

std::string legalFamily(std::string name) {
    if (name.size() > longestFamily)
        name = madeOf(name.substr(0, 8), "");
    for (char& c : name) {
        if (static_cast<unsigned char>(c) < ' ' || c == '\x7F' || c == ':' || c == '\\' || c == '/')
            c = '_';
    }
    if (name.empty())
        return "d";
    return name.front() == '.' || name == "recovered.edits" ? madeOf(name, "") : name;
}

std::string withoutDefault(const std::string& name) {
    constexpr std::string_view implied = "default:";
    return name.starts_with(implied) ? name.substr(implied.size()) : name;
}

template <typename Items, typename Legalise>
std::vector<std::string> legalNames(const Items& items, const Legalise& legalise) {
    std::vector<std::string> names;
    std::vector<size_t> changed;
    std::unordered_set<std::string> taken(items.size());
    for (const auto& item : items) {
        names.push_back(legalise(item.name));
        if (names.back() != item.name || !taken.insert(withoutDefault(item.name)).second)
            changed.push_back(names.size() - 1);
    }
    for (const size_t i : changed)
        names[i] =
            freeName(names[i], [&](const std::string& name) { return !taken.insert(withoutDefault(name)).second; });
    return names;
}

} // namespace

std::vector<std::string> legalHTableNames(const Design& design) {
    return legalNames(design.htables, legalTable);
}

std::vector<std::string> legalFamilyNames(const HTableLayout& htable) {
    return legalNames(htable.families, legalFamily);
}

} // namespace rowsmith
