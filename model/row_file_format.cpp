#include "model/row_file_format.h"

#include "model/names.h"
#include "model/sqlite.h"

#include <unordered_set>

namespace rowsmith::row_file {

bool isRowFile(const std::filesystem::path& file) {
    return sqlite::applicationIdOf(file) == applicationId;
}

std::string storedTable(const std::string& name) {
    const std::string lower = asciiLower(name);
    return sqlite::quoteName(lower.starts_with("sqlite_") || lower.starts_with("rowsmith_") ? "rowsmith__" + name
                                                                                            : name);
}

std::vector<std::string> storedColumns(const std::vector<std::string>& names) {
    std::unordered_set<std::string> used{"_rowid_"};
    const auto taken = [&](const std::string& name) { return !used.insert(asciiLower(name)).second; };
    std::vector<std::string> stored;
    stored.reserve(names.size());
    for (const std::string& name : names)
        stored.push_back(sqlite::quoteName(freeName(name, taken)));
    return stored;
}

} // namespace rowsmith::row_file
