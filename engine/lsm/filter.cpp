#include "engine/lsm/filter.h"

#include "engine/lsm/util/comparison.h"

#include <fmt/core.h>

#include <array>
#include <string_view>

namespace rowsmith::lsm {
namespace {

std::string quote(std::string_view bytes) {
    std::string text = "'";
    for (const char byte : bytes)
        text.append(byte == '\'' ? 2 : 1, byte);
    return text + "'";
}

struct Speller {
    std::string operator()(const SingleColumnValueFilter& filter) const {
        static constexpr std::array operators{"<", "<=", "=", "!=", ">=", ">"};
        return fmt::format("SingleColumnValueFilter({}, {}, {}, {}, {}, true)", quote(filter.family),
                           quote(filter.qualifier), operators.at(static_cast<std::size_t>(filter.op)),
                           quote((filter.prefixOnly ? "binaryprefix:" : "binary:") + filter.value),
                           filter.filterIfMissing);
    }
    std::string operator()(const PrefixFilter& filter) const { return "PrefixFilter(" + quote(filter.prefix) + ")"; }
    std::string operator()(const ColumnPrefixFilter& filter) const {
        const std::vector<std::string_view> prefixes = shortestPrefixes(filter.prefixes);
        std::string arguments;
        for (const std::string_view prefix : prefixes)
            arguments += (arguments.empty() ? "" : ", ") + quote(prefix);
        return fmt::format("{}ColumnPrefixFilter({})", prefixes.size() == 1 ? "" : "Multiple", arguments);
    }
    std::string operator()(const ColumnRangeFilter& filter) const {
        return fmt::format("ColumnRangeFilter({}, {}, {}, {})", quote(filter.min), filter.minInclusive,
                           quote(filter.max), filter.maxInclusive);
    }
    std::string operator()(const KeyOnlyFilter&) const { return "KeyOnlyFilter()"; }
    std::string operator()(const FirstKeyOnlyFilter&) const { return "FirstKeyOnlyFilter()"; }
    std::string operator()(const FilterList& list) const {
        const std::string_view joint = list.mode == FilterList::Mode::All ? " AND " : " OR ";
        std::string text;
        for (const Filter& filter : list.filters) {
            const std::string part = toFilterString(filter);
            if (part.empty())
                continue;
            if (!text.empty())
                text += joint;
            text += std::holds_alternative<FilterList>(filter) ? "(" + part + ")" : part;
        }
        return text;
    }
};

} // namespace

bool FilterList::operator==(const FilterList& other) const {
    return mode == other.mode && filters == other.filters;
}

std::string toFilterString(const Filter& filter) {
    return std::visit(Speller{}, filter);
}

} // namespace rowsmith::lsm
