#include "model/lookup.h"

#include "model/error.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

template <typename Named>
std::string hint(std::string_view word, const std::vector<Named>& known) {
    std::vector<std::string> names(known.size());
    std::ranges::transform(known, names.begin(), &Named::name);
    if (const auto nearest = nearestName(word, names))
        return fmt::format(" Did you mean \"{}\"?", *nearest);
    return names.empty() ? "" : fmt::format(" It has {}.", listed(names));
}

} // namespace

int tableNamed(const Schema& schema, std::string_view name) {
    if (const auto found = schema.findTable(name))
        return *found;
    throw InputError(fmt::format("The source has no table \"{}\".{}", name, hint(name, schema.tables)));
}

int columnNamed(const Table& table, std::string_view name) {
    if (const auto found = table.findColumn(name); found && *found < std::ssize(table.columns))
        return *found;
    throw InputError(fmt::format("{} has no column \"{}\".{}", table.name, name, hint(name, table.columns)));
}

} // namespace rowsmith
